import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

/** Puts every test's folders under a name with Chinese and a space in it, as many users' profiles have. */
export default () => {
  // The real path spells out short names, such as `ADMINI~1`.
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "测试 ")))
  process.env.TEMP = process.env.TMP = folder
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
}
