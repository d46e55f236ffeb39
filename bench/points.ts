/** Points, as a library and in the real DSH. Name `library`, `bulk` or `dsh` to run only that. */
import { inDsh } from "./points/inDsh.ts"
import { inBulk } from "./points/inBulk.ts"
import { inLibrary } from "./points/inLibrary.ts"
import { markdownTable } from "./support/report.ts"

const chosen = process.argv.slice(2)
const rows = []
for (const [name, measure] of Object.entries({ library: inLibrary, bulk: inBulk, dsh: inDsh })) {
  if (chosen.length === 0 || chosen.includes(name)) rows.push(...(await measure()))
}
console.log(markdownTable(["Points", "Belay", "Target", "", "Peer or floor"], rows))
