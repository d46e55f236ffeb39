/** Adds anchors to the text of DSH's own `grep`, as `Line 12: ve7│text`. Its value and its card stay as they are. */
import type { Deliver } from "../../../src/hashline/ledger/Delivery.ts"
import { type HitRows, Reader, type SearchHit } from "../../../src/hashline/read/Reader.ts"
import { formatRow } from "../../../src/hashline/anchors/rows.ts"
import { present } from "../../../src/tools/Tool.ts"
import { textBlocks, textOf } from "../conversation.ts"
import type { Agent, Execution } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { callOf } from "./calls.ts"
import { callerOfCall } from "./delivery.ts"
import type { Shadows } from "./shadows.ts"

interface Match {
  readonly path: string
  readonly lineNumber: number
  readonly line: string
}

interface Hit extends SearchHit {
  /** Where it stands among the lines of the result. */
  readonly index: number
}

const label = (line: number): string => `Line ${line}: `

/** The matches that stand whole in the result, under their file's name: not those that were capped, cut or spilled. */
const shownHits = (lines: ReadonlyArray<string>, matches: ReadonlyArray<Match>): Array<Hit> => {
  const byPath = Map.groupBy(matches, ({ path }) => path)
  const hits: Array<Hit> = []
  let expected: Iterator<Match, undefined> | undefined
  for (const [index, shown] of lines.entries()) {
    const match = lines[index - 1] === "" ? undefined : expected?.next().value
    if (!match || !shown.startsWith(label(match.lineNumber))) expected = byPath.get(shown)?.values()
    else if (shown === label(match.lineNumber) + match.line) {
      hits.push({ index, path: match.path, line: match.lineNumber, text: match.line })
    }
  }
  return hits
}

export const applyAnchoredGrep = (plugin: Plugin, shadows: Shadows): void => {
  const withAnchors = async (exec: Execution, agent: Agent, text: string, value: unknown): Promise<string> => {
    const lines = text.split("\n")
    const hits = shownHits(lines, (value as { matches: ReadonlyArray<Match> }).matches)
    const render = (rows: HitRows) => {
      const anchored = [...lines]
      hits.forEach((hit, at) => (anchored[hit.index] = label(hit.line) + formatRow(rows[at]?.anchors[0], hit.text)))
      return { value, text: anchored.join("\n"), shown: { rows: rows.filter((row) => row !== undefined), notices: [] } }
    }
    const anchoring = present(
      (deliver: Deliver<HitRows>) => Reader.use(({ anchorHits }) => anchorHits(hits, deliver)),
      render,
    )
    const rendered = await plugin.runFor(agent.session, anchoring, {
      caller: await callerOfCall(plugin, agent.session, exec),
      files: await plugin.filesFor(exec, agent),
    })
    return rendered.text
  }

  plugin.ctx.on(
    "tools/post-execute",
    async (exec, result, next) => {
      const decision = await next()
      if (exec.name !== "grep" || result.isError || exec.parent || !shadows.covers(exec.agent)) return decision
      if (decision.kind !== "accept" || "value" in decision) return decision
      const plain = textOf(decision.content ?? result.content)
      // The search is still good without anchors.
      const text = await withAnchors(exec, exec.agent, plain, result.value).catch(() => plain)
      if (text === plain) return decision
      callOf(exec).sent = text
      return { ...decision, content: textBlocks(text) }
    },
    // The listener of `grep` itself saves a capped result only if nothing inside it has touched the text.
    { prepend: true },
  )
}
