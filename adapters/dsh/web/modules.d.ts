/** DSH serves its own copy of these components to the page. Only what Belay uses is declared. */
declare module "@deepseek-ai/dsh-client-ui-primitives" {
  import type { ButtonHTMLAttributes, FC, InputHTMLAttributes, ReactNode } from "react"

  export const Button: FC<
    ButtonHTMLAttributes<HTMLButtonElement> & { variant?: "primary" | "ghost" | "outline"; size?: "md" | "sm" }
  >
  export const Input: FC<InputHTMLAttributes<HTMLInputElement>>
  export const ReadBlock: FC<{
    lines: ReadonlyArray<{ number: number; text: string }>
    lang?: string | undefined
    className?: string
  }>
  export const Pill: FC<ButtonHTMLAttributes<HTMLButtonElement> & { active?: boolean; children?: ReactNode }>
}

declare module "*.css?raw" {
  const text: string
  export default text
}
