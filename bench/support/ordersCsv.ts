/** A table of about `bytes`, some 50 to a line. Every second order is `pending`. */
export const ordersCsv = (bytes: number, ending = "\n"): Buffer => {
  const table = Buffer.alloc(bytes + 100)
  let size = table.write(`id,customer,date,status,total${ending}`)
  for (let id = 1; size < bytes; id++) {
    const date = `2026-${String(1 + (id % 12)).padStart(2, "0")}-${10 + (id % 19)}`
    const status = id % 2 ? "pending" : "shipped"
    size += table.write(`${id},customer-${(id * 7919) % 100_003},${date},${status},${id % 9973}.50${ending}`, size)
  }
  return table.subarray(0, size)
}
