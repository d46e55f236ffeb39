/** A tool's schema as a provider's strict mode wants it. The tools take `null` for an argument that was left out. */

export type StrictProvider = "anthropic" | "deepseek" | "openai"

interface JsonSchema {
  readonly properties?: Readonly<Record<string, object>>
  readonly required?: ReadonlyArray<string>
  readonly items?: object
  readonly anyOf?: ReadonlyArray<object>
}

/** The keywords that all three take as they are. Bounds are left out, and the tool still checks them. */
const PLAIN_KEYWORDS = new Set(["type", "description", "enum"])

const strict = (schema: JsonSchema, provider: StrictProvider): object => {
  const { properties, required = [], items, anyOf } = schema
  // Anthropic allows optional arguments, and fewer unions. The others want every argument, so null stands for none.
  const keepsOptional = provider === "anthropic"
  const property = ([name, given]: [string, object]): [string, object] => {
    const closed: JsonSchema = strict(given, provider)
    const mayStay = keepsOptional || required.includes(name)
    // DeepSeek refuses `type: ["array", "null"]`.
    return [name, mayStay ? closed : { anyOf: [...(closed.anyOf ?? [closed]), { type: "null" }] }]
  }
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => PLAIN_KEYWORDS.has(keyword))),
    ...(items && { items: strict(items, provider) }),
    ...(anyOf && { anyOf: anyOf.map((member) => strict(member, provider)) }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(property)),
      required: keepsOptional ? [...required] : Object.keys(properties),
      additionalProperties: false,
    }),
  }
}

/** `inputSchema`, for a tool that is sent to `provider` with `strict: true`. */
export const strictSchema = <Schema extends JsonSchema>(inputSchema: Schema, provider: StrictProvider): Schema =>
  strict(inputSchema, provider) as Schema
