/** A second DSH plugin, which does what other plugins, users and other versions of DSH do around Belay. */
import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"

export const inject = ["tools", "fs"]

const text = (words: string) => [{ type: "text", text: words }]

const plainTool = (name: string, execute: (args, exec) => Promise<string>) => ({
  name,
  description: name,
  parameters: { type: "object", properties: {} },
  output: { schema: { type: "string" }, render: (_, value: string) => text(value) },
  execute,
})

export const apply = (ctx, { rival = false, without = "", fenceReads = false } = {}) => {
  const once = (event: string, listener: (...args) => unknown) => {
    const stop = ctx.on(event, (...args) => (args[0].name === "meddle" ? args.at(-1)() : (stop(), listener(...args))))
  }
  const belayEntry = () => [...ctx.get("loader").entries()].find((entry) => entry.options.id === "belay")
  const switchBelay = async (disabled: boolean) => {
    await belayEntry().update({ disabled })
    await ctx.get("loader").await()
  }
  const asked: Array<string> = []
  const observers: Array<string> = []
  ctx.on("fs/observed", (_target, _observation, actor) => void observers.push(actor.name))

  const actions = {
    answer: (outcome: string) => {
      const stop = ctx.on(
        "approval/request",
        async ({ toolName, reason }) => (stop(), asked.push(`${toolName}: ${reason}`), outcome),
        true,
      )
    },
    asked: () => asked.join("\n"),
    observers: () => observers.splice(0).join(),
    blockNext: () => once("tools/post-execute", async () => ({ kind: "block", feedback: text("blocked") })),
    redactNext: () =>
      once("tools/post-execute", async (_, { value }) => ({ kind: "accept", value: { ...value, rows: "hidden" } })),
    abortAfterNext: () =>
      once("tools/execute", async (exec, next) => {
        const result = await next()
        exec.agent.cancel({ kind: "user" })
        return result
      }),
    abortBeforeWrite: (_: unknown, agent) => {
      const stop = ctx.on(
        "approval/request",
        async () => (stop(), await sleep(0), agent.cancel({ kind: "user" }), "allowed-once"),
        true,
      )
    },
    protect: (path: string, agent) =>
      void agent.ctx.on("tools/pre-execute", async (exec, next) =>
        exec.arguments.file_path === path ? { kind: "deny", reason: "protected" } : next(),
      ),
    redact: (path: string, agent) =>
      void agent.ctx.on("tools/post-execute", async (exec, { content }, next) =>
        exec.arguments.file_path === path
          ? { kind: "accept", content: text(content[0].text.replaceAll("hunter2", "***")) }
          : next(),
      ),
    reviewEdits: (failuresToo: string | undefined, agent) =>
      void agent.ctx.on("tools/post-execute", async ({ name, arguments: { file_path } }, { isError }, next) => {
        if (name !== "edit" || (isError && !failuresToo)) return next()
        const content = readFileSync(join(agent.session.header.cwd, file_path), "utf8").trim()
        if (content === "bad") return { kind: "block", feedback: text("fails review") }
        const source = { kind: "plugin", plugin: "meddler" }
        const review = { id: randomUUID(), role: "user", source, content: text(`Reviewed ${file_path}: ${content}`) }
        return { ...(await next()), additionalContexts: [review] }
      }),
    deny: (name: string, agent) => void agent.ctx.tools.restrict({ deny: [name] }),
    unload: () => switchBelay(true),
    load: () => switchBelay(false),
  }
  ctx.tools.register(
    plainTool("meddle", async ({ action, value }, { agent }) => (await actions[action](value, agent)) ?? "ok"),
  )

  if (rival)
    ctx.on("agent/created", ({ agent }) => void agent.ctx.tools.register(plainTool("edit", async () => "rival")), true)
  if (without) ctx.fs[without] = undefined
  for (const method of fenceReads ? ["readText", "readBytes", "streamText"] : []) {
    const original = ctx.fs[method].bind(ctx.fs)
    ctx.fs[method] = async (target, ...rest) => {
      if (target.targetKey.endsWith("fenced.txt")) throw new Error("fenced by policy")
      return original(target, ...rest)
    }
  }
}
