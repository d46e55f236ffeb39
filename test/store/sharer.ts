/** Another machine's Belay: `sharer.ts HOME ROOT NAME ROUNDS` edits and stashes, and prints each id that it is given. */
import { createBelay } from "../../adapters/promise/index.ts"

const [home, root, name, rounds] = process.argv.slice(2)
const belay = await createBelay({ home, root, config: { syntax_check: false } })
const agent = belay.agent(name)
const log = []
for (let round = 0; round < Number(rounds); round++) {
  await agent.write({ file_path: name, content: `${round}\n` })
  log.push({ type: "user", content: `${name} asks ${round}` }, { type: "assistant", content: "Done." })
  console.log((await agent.stash(log)).id)
}
await belay.close()
