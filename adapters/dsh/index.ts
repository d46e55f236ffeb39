export const name = "dsh-belay"
