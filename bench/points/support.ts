import { realCode } from "../support/realCode.ts"
import { median, milliseconds, verdict } from "../support/report.ts"

export type Row = [what: string, belay: string, target: string, verdict: string, beside: string]

export const timed = async (job: () => unknown): Promise<number> => {
  const start = performance.now()
  await job()
  return performance.now() - start
}

export const medianOf = async (rounds: number, measure: (round: number) => Promise<number>): Promise<number> => {
  const samples = []
  for (let round = 0; round < rounds; round++) samples.push(await measure(round))
  return median(samples)
}

export const under = (what: string, took: number, limit: number, beside: string): Row => [
  what,
  milliseconds(took),
  `under ${limit} ms`,
  verdict(took < limit),
  beside,
]

const CODE = realCode(200_000, 1)

/** The `n`th run of `count` lines of real source code. */
export const codeAt = (n: number, count: number): Array<string> => {
  const start = (n * count) % (CODE.length - count)
  return CODE.slice(start, start + count)
}

export const FILES = 50

/** Four events: a request, a read, its 40 anchored lines, and an answer. */
export const exchange = (n: number) => [
  { type: "user", content: `Task ${n}: explain this module. 请解释这个模块。` },
  {
    type: "assistant",
    content: [{ type: "tool-call", id: "call", name: "read", arguments: `{"file_path":"file${n % FILES}.ts"}` }],
  },
  {
    type: "tool-result",
    callId: "call",
    content: codeAt(n, 40)
      .map((line, i) => `a${i + 10}│${line}`)
      .join("\n"),
  },
  { type: "assistant", content: codeAt(n + 7, 5).join("\n") },
]
