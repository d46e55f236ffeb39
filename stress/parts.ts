import { aborts } from "./aborts.ts"
import { malformed } from "./arguments.ts"
import { churn } from "./churn.ts"
import { contention } from "./contention.ts"
import { disks } from "./disks.ts"
import { fuzz } from "./fuzz.ts"
import { kills } from "./kills.ts"
import { model } from "./model.ts"
import { rewind } from "./rewind.ts"
import { stores } from "./stores.ts"
import type { Part } from "./support.ts"

export const PARTS: Readonly<Record<string, Part>> = {
  model,
  contention,
  kills,
  disks,
  stores,
  rewind,
  aborts,
  churn,
  arguments: malformed,
  fuzz,
}
