/** Checks a `Files` of one's own. The first here is sound; the second forgets the version that a write expects. */
import { Files, MemoryFiles } from "dsh-belay/effect"
import { editLaws, filesLaws, LawBroken } from "dsh-belay/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const sound = MemoryFiles.layer()

const lastWriteWins = Layer.sync(Files, () => {
  const files = MemoryFiles.make()
  return Files.of({
    ...files,
    write: (file, bytes) => Effect.flatMap(files.stat(file), (now) => files.write(file, bytes, now?.version)),
  })
})

for (const layer of [sound, lastWriteWins]) {
  for (const check of [filesLaws, editLaws]) {
    try {
      const { laws } = await check(layer)
      console.log(`${laws.length} laws hold.`)
    } catch (error) {
      if (!(error instanceof LawBroken)) throw error
      console.log(error.message)
    }
  }
}
