/** The tools as a client is told of them. */
import type { Tool } from "@modelcontextprotocol/server"
import * as Effect from "effect/Effect"
import { existsSync } from "node:fs"
import { inWorktreeOf } from "../../src/platform/node/git/worktrees.ts"
import { pointsFile } from "../../src/platform/sqlite/pointTables.ts"
import { PointStore } from "../../src/ports/stores/PointStore.ts"
import { Settings } from "../../src/settings/Settings.ts"
import { askingForReceipt } from "../../src/tools/hosting/Receipts.ts"
import type { BelayTool } from "../../src/tools/index.ts"
import { TOOL_META, traitsOf } from "./clients.ts"
import type { ConnectionOptions } from "./options.ts"

const describe = ({ name, description, inputSchema, readOnly }: BelayTool): Tool => ({
  name,
  description,
  inputSchema: inputSchema as Tool["inputSchema"],
  annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: readOnly, openWorldHint: false },
  _meta: TOOL_META,
})

/** Claude Code then shows the model only the name, until it searches for the tool. */
const describeHidden = (tool: BelayTool): Tool => ({
  ...describe(tool),
  _meta: { ...TOOL_META, "anthropic/alwaysLoad": false },
})

const hasPoints = Effect.fnUntraced(
  function* ({ roots }: ConnectionOptions) {
    const root = inWorktreeOf(process.cwd(), roots?.[0] ?? process.cwd())
    if (!existsSync(pointsFile((yield* Settings).home, root))) return false
    return (yield* (yield* PointStore).list(root)).length > 0
  },
  Effect.orElseSucceed(() => false),
)

/** A list is asked for before a session can continue from a Point, so the tools for that are offered where it might. */
export const listTools = Effect.fnUntraced(function* (
  tools: ReadonlyArray<BelayTool>,
  pointTools: ReadonlyArray<BelayTool>,
  client: string | undefined,
  options: ConnectionOptions,
) {
  if (options.isHooked) return { tools: [...tools.map(describe), ...pointTools.map(describeHidden)] }
  const { namesConversation, leavesNotes } = traitsOf(client)
  const canContinue = (namesConversation || leavesNotes) && (yield* hasPoints(options))
  const listed = namesConversation || options.agent !== undefined ? tools : tools.map(askingForReceipt)
  return { tools: [...listed, ...(canContinue ? pointTools : [])].map(describe) }
})
