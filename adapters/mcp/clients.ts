/** What differs between MCP clients, as seen in the versions that docs/hosts.md names. */
import type { Guards } from "../../src/guards/guardedFiles.ts"
import { claudePathRules } from "../claude-code/pathRules.ts"
import { geminiResultLimit } from "../gemini/resultLimit.ts"
import { geminiIgnore } from "./geminiIgnore.ts"
import type { Roots } from "./roots.ts"

export interface ClientTraits {
  /** A result of this size reaches the model whole. */
  readonly maxResultBytes: number
  /** A lower limit that its settings may have for this workspace. */
  readonly resultLimit?: (root: string) => number
  /** The rules files that its own read tool loads from subfolders, as `nestedRules` takes them. */
  readonly rulesFiles: ReadonlyArray<ReadonlyArray<string>>
  /** The paths that its settings keep its own tools from, given the workspace and the checkout that it began in. */
  readonly pathRules?: (projects: Roots) => Pick<Guards, "denyRead" | "denyWrite">
  /** Whether each of its calls names the conversation. */
  readonly namesConversation?: boolean
  /** Whether its hook leaves a note of each call's session, which subagents share. */
  readonly leavesNotes?: boolean
  /** Arguments that it adds to every tool for its own use, and passes on. */
  readonly ownArguments?: ReadonlyArray<string>
}

const USUAL: ClientTraits = { maxResultBytes: 36_000, rulesFiles: [] }

const KNOWN: ReadonlyArray<readonly [name: RegExp, traits: Partial<ClientTraits>]> = [
  [/^claude-code$/, { rulesFiles: [["CLAUDE.md", "AGENTS.md"], ["CLAUDE.local.md"]], pathRules: claudePathRules }],
  [/^codex\b/, { namesConversation: true }],
  [
    /^gemini-cli\b/,
    {
      rulesFiles: [["GEMINI.md"]],
      ownArguments: ["wait_for_previous"],
      pathRules: geminiIgnore,
      leavesNotes: true,
      resultLimit: geminiResultLimit,
    },
  ],
  [/^opencode\b/, { rulesFiles: [["AGENTS.md", "CLAUDE.md"]] }],
  [/^pi\b/, { maxResultBytes: 18_000 }],
]

export const traitsOf = (client = ""): ClientTraits => ({ ...USUAL, ...KNOWN.find(([name]) => name.test(client))?.[1] })

/** Without these, Claude Code hides a tool until the model searches for it, and may swap a long result for its start. */
export const TOOL_META = { "anthropic/alwaysLoad": true, "anthropic/maxResultSizeChars": 100_000 }
