/** Declares Belay's tools to pi. One with the name of a built-in tool takes its place, and is drawn as that is. */
import type { Belay, ToolDescription } from "../promise/index.ts"
import { makeExecutor } from "./calls.ts"
import type { Session } from "./session.ts"
import { parametersOf, prepareArguments } from "./spelling.ts"

/** Each tool's line in the system prompt. */
const SNIPPETS: Record<string, string> = {
  read: "Read files and images",
  edit: "Change files",
  write: "Create or replace files",
  undo_last_edit: "Undo an edit",
  grep: "Search files",
  reading_map: "Map a folder",
}

/** pi's settings say whether the first three are on, as they do for its own. */
const NOT_SWITCHED_ON = ["read", "edit", "write", "readcache"]

interface Loadout {
  readonly callable: ReadonlyArray<{ readonly name: string }>
}

/** Plan modes switch `edit` off, and do not know of undo. */
const hideUndoWithoutEdit = ({ callable }: Loadout) =>
  callable.some(({ name }) => name === "edit") ? undefined : { hiddenDeclarations: ["undo_last_edit"] }

/** Gives the names of the tools, which grow once the session has a Point to read. */
export const registerTools = (session: Session, { tools, instructions }: Belay): ReadonlySet<string> => {
  const { pi, sdk } = session
  const executorOf = makeExecutor(session)
  const { renderShell, renderResult } = sdk.createEditToolDefinition(".")
  const extras: Record<string, object> = {
    read: { outputSchema: sdk.createReadToolDefinition(".").outputSchema },
    edit: { renderShell },
    undo_last_edit: { renderResult, prepareLoadout: hideUndoWithoutEdit },
  }
  const names = new Set<string>()

  const register = (tool: ToolDescription) => {
    const { name, description, readOnly } = tool
    if (names.has(name)) return
    names.add(name)
    pi.registerTool({
      name,
      label: name,
      description: description.replaceAll("file_path", "path"),
      promptSnippet: SNIPPETS[name],
      promptGuidelines: name === "read" ? [instructions] : [],
      parameters: parametersOf(tool),
      prepareArguments: (args: unknown) => prepareArguments(name, args),
      annotations: { readOnlyHint: readOnly, openWorldHint: false },
      defaultActive: !NOT_SWITCHED_ON.includes(name),
      execute: executorOf(name),
      ...extras[name],
    })
  }

  tools.forEach(register)
  pi.on("before_agent_start", async (_, ctx) => (await (await session.agent(ctx)).tools()).forEach(register))
  return names
}
