import { expect, it } from "vitest"
import { UnknownLog } from "../../adapters/dsh/host/index.ts"
import { recogniseReply, STASH_REPLIES, stashReply } from "../../adapters/dsh/stashReplies.ts"

it.each(Object.keys(STASH_REPLIES))("finds the reply %s again, with its values as they were", (key) => {
  const given = { id: "3f9a1c0e5b7d2486", title: "a: {id} $& (b) 缓存", count: "2", what: "format 9" }
  const values = Object.fromEntries(Object.entries(given).filter(([name]) => STASH_REPLIES[key].includes(`{${name}}`)))
  expect(recogniseReply(stashReply(key, values))).toEqual({ key, values })
})

it("recognises the refusal of an unknown log, and no error of DSH's", () => {
  expect(recogniseReply(new UnknownLog("format 9").message)).toEqual({
    key: "E_UNKNOWN_LOG",
    values: { what: "format 9" },
  })
  expect(recogniseReply("The agent is closed.")).toBeUndefined()
})
