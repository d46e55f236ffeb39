import { appendFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { BELAY } from "../cli/support.ts"
import { textOf } from "../files/support.ts"
import { anchorOf } from "../support/belay.ts"
import { call, createHost } from "../support/dshHost.ts"
import { addPlugins, PROJECT } from "../support/dshProcess.ts"
import { packedTarball } from "../support/packedPlugin.ts"
import { GIT_INSTALL_MS, gitUrl, succeed } from "./support.ts"

const fromTarball = async (home) => addPlugins(home, "headless", [await packedTarball()])

const fromCheckout = (home) => addPlugins(home, "headless", [PROJECT])

/** The steps in docs/install.md. */
const fromGit = async (home) => {
  const url = await gitUrl()
  const refusal = await addPlugins(home, "headless", [url]).catch((error) => error.message)
  const [key] = /"dsh-belay@git\+.*#\w+"/.exec(refusal)
  appendFileSync(join(home, "profiles", "headless", "pnpm-workspace.yaml"), `allowBuilds:\n  ${key}: true\n`)
  await addPlugins(home, "headless", [url])
}

it.each([
  ["the tarball", fromTarball],
  ["a built checkout", fromCheckout],
  ["a git URL", fromGit],
])(
  "added to DSH from %s, reads, edits and undoes, and passes doctor",
  async (_, install) => {
    await packedTarball()
    const host = createHost({ belay: false })
    onTestFinished(host.dispose)
    await install(host.home)
    const edit =
      (text) =>
      ({ results }) => {
        const anchor = anchorOf(results[0], text)
        return call("edit", { file_path: "a.txt", edits: [[anchor, anchor, `${text}!`]] })
      }
    const file = { file_path: "a.txt" }
    const { workspace, results } = await host.run({
      files: { "a.txt": "one\ntwo\n" },
      script: [call("read", file), edit("one"), edit("two"), call("undo_last_edit", file)],
    })
    expect([textOf(workspace, "a.txt"), results[3].text]).toEqual(["one!\ntwo\n", expect.stringMatching(/^Undid/)])
    const env = { DSH_HOME: host.home, BELAY_HOME: host.belayHome }
    const report = await succeed(workspace, "node", [BELAY, "doctor"], env)
    expect(report).toMatch(
      /^ok +store .*\nok +dsh +DSH 0\.1\.0-rc\.8: tested whole.*\nok +dsh +headless: dsh-belay \d/m,
    )
  },
  GIT_INSTALL_MS,
)
