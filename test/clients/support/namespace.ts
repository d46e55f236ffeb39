/** A network namespace that has only loopback, where the model's port is the only one open. */
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import type { Server } from "node:http"
import type { AddressInfo } from "node:net"

export const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"

const UNSHARE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]

/** A socket stays in the namespace that made it, so the test can serve this one and keep its steps as closures. */
const HOLDER = `
  const server = require("node:net").createServer().listen(0, "127.0.0.1", () => {
    process.send("listening", server, () => server.close())
  })
  process.on("disconnect", () => process.exit())`

/** Why no namespace can be made here, or nothing if one can. */
export const namespaceProblem = () => {
  const { status, error, stderr } = spawnSync("unshare", [...UNSHARE, "true"], { env: { PATH: SYSTEM_PATH } })
  return status === 0 ? undefined : (error?.message ?? String(stderr).trim())
}

/** Makes a namespace and has `server` listen inside it. */
export const openNamespace = async (server: Server) => {
  const holder = spawn("unshare", [...UNSHARE, process.execPath, "-e", HOLDER], {
    env: { PATH: SYSTEM_PATH },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  })
  const socket = await new Promise((resolve, reject) => {
    holder.on("message", (_, handle) => resolve(handle)).on("error", reject)
    holder.on("exit", () => reject(new Error("The network namespace could not be made.")))
  })
  await once(server.listen(socket), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Goes before a command, to run it inside. */
    enter: ["nsenter", `--target=${holder.pid}`, "--user", "--net", "--preserve-credentials", "--"],
    close() {
      server.close().closeAllConnections()
      holder.kill()
    },
  }
}
