/**
 * Makes the real rc.8 page treat Belay's bundle as DSH 0.2 does does. Each rule names the file under `packages/` in
 * deepseek-harness that it follows, and that file's commit.
 */
import type { Page } from "playwright-core"

/** Runs in the page, in place of the module loader's `load`, so it can use nothing from this file. */
const loadAsNewerClient = ({ id, factory }) => {
  // api/session-controller/src/client/contract/snapshot.ts 3306de49: a session's snapshot has no `nodes`.
  const withoutChat = ({ blank, running, openState, hasMore }) => ({ blank, running, openState, hasMore })

  // client/ui-deliverables/src/client/turn-deliverables.ts f9c5dd23: an edit counts only if it has `old_string`.
  const withFewerDeliverables = (turn, nodes) => {
    const counts = ({ seq }) => {
      const { name, argsRaw } = nodes.find((node) => node.seq === seq).call
      return name === "write" || Boolean(JSON.parse(argsRaw).old_string)
    }
    return { ...turn, data: { get: (key) => ({ produced: turn.data.get(key)?.produced.filter(counts) }) } }
  }

  const withNewerProps = (Component) => (props) => {
    const { useSession, turn } = props
    if (!useSession) return Component(props)
    return Component({
      ...props,
      ...(turn && {
        turn: withFewerDeliverables(
          turn,
          useSession(({ nodes }) => nodes),
        ),
      }),
      useSession: (select) => useSession((session) => select(withoutChat(session))),
      // client/ui-chat/src/client/contract/snapshot.ts 032cd273: `nodes` is a store, and the list is `legacy.nodes`.
      useChat: (select) => useSession(({ nodes }) => select({ nodes: new Map(), legacy: { nodes } })),
    })
  }

  // client/ui-primitives/src/ReadBlock.tsx 48857665 reads its words from `labels`. An icon's name ends in its weight.
  const newerPrimitives = ({ ReadBlock, ...others }) => ({
    ...Object.fromEntries(
      Object.entries(others).map(([name, part]) => [name.replace(/^(Icon\D+)\d+$/, "$1Regular"), part]),
    ),
    ReadBlock: (props) => (props.labels.window(props.lines.length, props.totalLines), ReadBlock(props)),
  })

  const newerContext = (ctx) => ({
    effect: (start) => ctx.effect(start),
    locale: ctx.locale,
    connection: ctx.connection,
    slots: {
      inject: (name, start) => ctx.slots.inject(name, start),
      register: (seat, Component) => ctx.slots.register(seat, withNewerProps(Component)),
    },
    // api/session-controller/src/client/contract/sessions.ts eb0a43c7: there is no `open`.
    sessions: { list: ctx.sessions.list },
    // client/ui-workspace/src/client/navigation.ts 032cd273.
    get: (name) => (name === "uiWorkspace" ? { openSession: (session) => ctx.sessions.open(session) } : undefined),
  })

  window.__ModuleLoader__.load({
    id,
    factory: (require) => {
      const plugin = factory((name) =>
        name.endsWith("ui-primitives") ? newerPrimitives(require(name)) : require(name),
      )
      return { ...plugin, apply: (ctx) => plugin.apply(newerContext(ctx)) }
    },
  })
}

const LOAD = "window.__ModuleLoader__.load"

/** client/connection/src/rpc-host.ts eb0a43c7: a plugin cannot mount a channel, so the page's file server answers. */
export const refuseChannels = (page: Page) =>
  page.route(
    ({ pathname }) => pathname.startsWith("/belay-"),
    (route) => route.fulfill({ status: 405 }),
  )

export const asNewerClient = async (page: Page) => {
  await page.route("**/plugins/dsh-belay/client.js*", async (route) => {
    const response = await route.fetch()
    const bundle = await response.text()
    if (!bundle.startsWith(LOAD)) throw new Error("The stand-in cannot wrap this bundle.")
    await route.fulfill({ response, body: `(${loadAsNewerClient.toString()})${bundle.slice(LOAD.length)}` })
  })
  await refuseChannels(page)
  // The same file: a route is one exact path under /api. The real plugin answers, through its channel on rc.8.
  await page.route(/\/api\/belay-\w+\/\w+$/, async (route) => {
    const url = route.request().url().replace("/api/", "/")
    const method = url.split("/").at(-1)
    const reply = await (await route.fetch({ url, postData: { ...route.request().postDataJSON(), method } })).json()
    await route.fulfill({ json: reply })
  })
}
