/** Serves endpoints to the browser half. DSH checks who asks but not what, so each payload is decoded here. */
import * as Schema from "effect/Schema"
import { describeCause, type Refusal } from "../../src/ports/Refusal.ts"
import { mountChannel } from "./host/index.ts"
import type { Plugin } from "./Plugin.ts"
import type { Reply } from "./protocol.ts"

type Endpoint<Value> = (payload: unknown, signal: AbortSignal) => Promise<Value>

export type Endpoints<Api> = {
  readonly [Name in keyof Api]: Api[Name] extends (request: never) => infer Value ? Endpoint<Value> : never
}

const PROBLEM_CHARS = 300

const badRequest = (problem: string): Error & Refusal =>
  Object.assign(new Error(`${problem.slice(0, PROBLEM_CHARS)}. Reload the page.`), { code: "E_BAD_REQUEST" as const })

const codeOf = (cause: unknown): Refusal["code"] => {
  const { code } = (cause ?? {}) as Partial<Refusal>
  return typeof code === "string" && code.startsWith("E_") ? code : "E_HOST"
}

export const endpoint = <Request, Value>(
  request: Schema.Decoder<Request>,
  answer: (request: Request, signal: AbortSignal) => Promise<Value>,
): Endpoint<Value> => {
  const decode = Schema.decodeUnknownPromise(request, { onExcessProperty: "error" })
  return async (payload, signal) =>
    answer(await decode(payload).catch((cause) => Promise.reject(badRequest(describeCause(cause)))), signal)
}

export const serveChannel = (
  { ctx, standDowns }: Pick<Plugin, "ctx" | "standDowns">,
  path: string,
  endpoints: Record<string, Endpoint<unknown>>,
): void => {
  const answer = async (name: string, payload: unknown, signal: AbortSignal): Promise<Reply<unknown>> => {
    try {
      if (!Object.hasOwn(endpoints, name)) throw badRequest(`There is no endpoint ${name}`)
      return { value: await endpoints[name]?.(payload, signal) }
    } catch (cause) {
      return { refusal: { code: codeOf(cause), message: describeCause(cause) } }
    }
  }
  mountChannel(ctx, { path, endpoints: Object.keys(endpoints), answer }, (cause) => standDowns.report("pages", cause))
}
