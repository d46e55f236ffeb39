/** A DSH plugin that wants the user asked before one file is edited. */
export const inject = ["tools"]

export const apply = (ctx) =>
  void ctx.on("tools/pre-execute", async ({ name, arguments: args }, next) =>
    name === "edit" && args.file_path === "guarded.txt" ? { kind: "ask", reason: "This file is guarded." } : next(),
  )
