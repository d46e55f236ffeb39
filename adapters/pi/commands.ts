/** `/point-stash`, `/point-continue`, `/point-restore` and `/rewind`. */
import { stripVTControlCharacters } from "node:util"
import { describeCause } from "../../src/ports/Refusal.ts"
import { outcomeLines, turnLines } from "../cli/rewind/text.ts"
import type { Agent } from "../promise/index.ts"
import type { CommandContext, Context } from "./host.ts"
import { logOf } from "./messages.ts"
import { openBelay, type Session } from "./session.ts"

const FLAG = /(?:^|\s)--(?:apply|skip-faults)(?=\s|$)/g

export const tell = (ctx: Context, text: string, level: "info" | "warning" | "error" = "info"): void => {
  const plain = stripVTControlCharacters(text)
  if (ctx.hasUI) ctx.ui.notify(plain, level)
  else console.error(plain)
}

/** Each line starts with an id. Gives the one that was typed, else the one that is picked. Without a screen, lists them. */
const choose = async (ctx: Context, what: string, typed: string, lines: Array<string>): Promise<string | undefined> => {
  if (lines.length === 0) throw new Error(`There is no ${what} yet.`)
  const choices = lines.map((line) => stripVTControlCharacters(line)).toReversed()
  if (typed === "" && !ctx.hasUI) tell(ctx, choices.join("\n"))
  if (typed === "") return (await ctx.ui.select(`Choose a ${what}`, choices))?.split(" ")[0]
  const [match, other] = choices.filter((line) => line.startsWith(typed))
  if (!match || other) throw new Error(`No single ${what} has the id ${typed}. Leave it out to see them all.`)
  return match.split(" ")[0]
}

/** Writes only what was previewed, and only once the user has agreed. */
const takeBack = async (ctx: Context, rewind: Agent["rewind"], id: string, isAgreed: boolean): Promise<void> => {
  const preview = await rewind(id, { dryRun: true })
  const plan = outcomeLines(preview, "Would restore").join("\n")
  if (preview.restored.length === 0) return tell(ctx, plan)
  if (!isAgreed && !ctx.hasUI) return tell(ctx, `${plan}\nAdd --apply to do it.`)
  if (!isAgreed && !(await ctx.ui.confirm("Take these changes back?", plan))) return
  const done = await rewind(id, { fingerprint: preview.fingerprint })
  tell(ctx, [...outcomeLines(done, "Restored"), `To take this back: /rewind ${done.id}`].join("\n"))
}

export const registerCommands = ({ pi, sdk, belay, agent: agentOf }: Session): void => {
  type Run = (given: { ctx: CommandContext; agent: Agent; text: string; flags: Array<string> }) => Promise<void>

  const command = (name: string, description: string, run: Run) =>
    pi.registerCommand(name, {
      description,
      handler: async (args, ctx) => {
        await ctx.waitForIdle()
        const flags = (args.match(FLAG) ?? []).map((flag) => flag.trim())
        try {
          await run({ ctx, agent: await agentOf(ctx), text: args.replace(FLAG, "").trim(), flags })
        } catch (cause) {
          tell(ctx, describeCause(cause).replace("skipFaults: true", "/point-stash --skip-faults"), "error")
        }
      },
    })

  const choosePoint = async (ctx: Context, typed: string) => {
    const lines = (await (await belay(ctx)).points()).map(({ id, title }) => `${id}  ${title}`)
    return choose(ctx, "Point", typed, lines)
  }

  command("point-stash", "Save this conversation as a Point: [title]", async ({ ctx, agent, text, flags }) => {
    const options = { title: text || undefined, skipFaults: flags.includes("--skip-faults") }
    const { id, title } = await agent.stash(logOf(sdk, ctx.sessionManager.getBranch()), options)
    tell(ctx, `Stashed Point ${id}: ${title}`)
  })

  command("point-continue", "Start a new session from a Point: [id]", async ({ ctx, text }) => {
    const [id, { cwd }] = [await choosePoint(ctx, text), ctx]
    if (id === undefined) return
    await ctx.newSession({
      setup: async (next) => {
        // This session's Belay is closed by now.
        await using nextBelay = await openBelay(cwd)
        const { digest } = await nextBelay.agent(next.getSessionId()).continueFrom(id)
        next.appendCustomMessageEntry("belay-point", digest.text, true)
      },
    })
  })

  command("point-restore", "Bring back the files of a Point: [id]", async ({ ctx, agent, text, flags }) => {
    const id = await choosePoint(ctx, text)
    if (id !== undefined) await takeBack(ctx, agent.restorePoint, id, flags.includes("--apply"))
  })

  command(
    "rewind",
    "Take back the file changes of a turn and later ones: [id]",
    async ({ ctx, agent, text, flags }) => {
      const headings = (await agent.turns()).map((turn) => turnLines([turn])[0]!.replace(`  ${agent.id}`, ""))
      const id = await choose(ctx, "turn", text, headings)
      if (id !== undefined) await takeBack(ctx, agent.rewind, id, flags.includes("--apply"))
    },
  )
}
