/** Storage of format 4, with only the public methods of the service: no `inspect` and no `locate`. */

/** session/session-format-v3-to-v4/src/message-sources.ts */
const hasRetiredSource = ({ data }) => (data.message ?? data).source?.kind === "plugin"

export const provideFormat4Storage = ({ ctx }) => {
  const logs = new Map()

  const open = async (id) => {
    if (!logs.has(id)) throw new Error(`session "${id}" not found`)
    const { events, ...stored } = logs.get(id)
    return {
      ...stored,
      read: async () => ({ events: [...events], eventState: "shared-frozen" }),
      append: async (added) => void events.push(...added),
      close: async () => {},
    }
  }

  ctx.on("session/event", ({ id }, event) => void logs.get(id).events.push(event))
  ctx.on("session/flush", ({ id }) => {
    if (logs.get(id).events.some(hasRetiredSource)) throw new Error('Format 4 has no source of kind "plugin".')
  })
  ctx.provide("sessionPersistence", {
    open,
    create: (header, { inheritedEventCount = 0 }) => {
      logs.set(header.id, { header, inheritedEventCount, events: [] })
      return open(header.id)
    },
    list: async () => Array.from(logs.values(), ({ header, events }) => ({ header, revision: `${events.length}` })),
  })
}
