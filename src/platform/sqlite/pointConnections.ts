/** Each workspace's Points database. */
import { join } from "node:path"
import { workspaceName } from "../node/locations.ts"
import { MIGRATIONS } from "./pointTables.ts"
import { makePool } from "./pool.ts"

export const pointsFile = (home: string, root: string): string => join(home, "points", `${workspaceName(root)}.sqlite`)

export const makeConnections = (home: string) =>
  makePool({ fileOf: (root) => pointsFile(home, root), migrations: MIGRATIONS, worth: "precious" })
