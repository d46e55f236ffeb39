/** Valid logs, with all that ordinary use brings, and one corruption for each rule that projection fails closed on. */
import * as fc from "fast-check"

const text = fc.string({ unit: "binary", maxLength: 12 })
const other = fc.array(fc.constant({ type: "other" }), { maxLength: 2 })

/** Ids come from a small pool, because providers reuse them across steps and within one, or leave them empty. */
const step = fc
  .record({
    ids: fc.array(fc.constantFrom("a", "b", "c", ""), { maxLength: 3 }),
    said: text,
    isError: fc.boolean(),
    interrupted: fc.boolean(),
    between: other,
  })
  .map(({ ids, said, isError, interrupted, between }) => [
    {
      type: "assistant",
      interrupted,
      content: [
        { type: "text", text: said },
        ...ids.map((id) => ({ type: "tool-call", id, name: "bash", arguments: said })),
      ],
    },
    ...ids.flatMap((callId) => [...between, { type: "tool-result", callId, content: said, isError }]),
  ])

const prompt = fc.record({
  type: fc.constantFrom("user", "context"),
  content: text,
  source: fc.record({ kind: text }, { noNullPrototype: true }),
})

export const turn = fc
  .tuple(other, fc.array(prompt, { maxLength: 2 }), fc.array(step, { maxLength: 3 }), other)
  .map(([before, prompts, steps, after]) => [
    ...before,
    { type: "turn-start" },
    ...prompts,
    ...steps.flat(),
    { type: "turn-end" },
    ...after,
  ])

export const numbered = (events, from = 0) => events.map((event, index) => ({ ...event, seq: from + index }))

export const isVisible = ({ type }) => !["other", "turn-start", "turn-end"].includes(type)

const call = { type: "tool-call", id: "x", name: "bash", arguments: {} }
const asks = (block) => ({ type: "assistant", content: [block] })
const answers = (callId) => ({ type: "tool-result", callId, content: "ok" })
const inTurn = (...events) => [{ type: "turn-start" }, ...events, { type: "turn-end" }]

/** A faulty turn to put between valid ones, and the place in it of the event that the error must name. */
export const CORRUPTIONS = [
  { tag: "NonContiguousEvents", at: 2, lost: 1, events: inTurn({ type: "other" }, { type: "user", content: "hi" }) },
  { tag: "OpenTurn", at: 0, events: [{ type: "turn-start" }, { type: "user", content: "hi" }] },
  { tag: "IncompleteBlock", at: 1, events: inTurn(asks({ type: "text", text: "Half", partial: true })) },
  { tag: "IncompleteBlock", at: 1, events: inTurn(asks({ ...call, arguments: undefined })) },
  { tag: "DuplicateToolIdentity", at: 3, events: inTurn(asks(call), answers("x"), answers("x")) },
  { tag: "MissingToolIdentity", at: 1, events: inTurn(asks({ ...call, id: undefined })) },
  { tag: "MissingToolIdentity", at: 3, events: inTurn(asks(call), answers("x"), answers("y")) },
  { tag: "DanglingCall", at: 1, events: inTurn(asks(call)) },
]
