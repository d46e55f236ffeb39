import { it } from "vitest"
import { expectNoWayToMake } from "./newFiles.ts"

it.each(["newdir/", "newdir\\", "newdir/."])("makes no file at %s, which names a folder", (path) =>
  expectNoWayToMake(path, "so it names a folder. Name a file"),
)
