// Every word of the page. The compiler holds each language to the keys of the English.
import { en } from './en'
import { zh } from './zh'

/** The words of the language in use. Read it while rendering, and keep nothing from it. */
export let t = en

export function speak(locale: string) {
  t = locale.startsWith('zh') ? zh : en
}

export const format = {
  /** The time of day, and the date too unless it is today's. */
  moment(timestamp: string): string {
    const date = new Date(timestamp)
    const today = date.toDateString() === new Date().toDateString()
    const day = today ? {} : ({ month: 'short', day: 'numeric' } as const)
    return date.toLocaleString(t.locale, { ...day, hour: 'numeric', minute: '2-digit' })
  },
  dollars: (amount: number) => `$${amount.toFixed(amount < 0.1 ? 3 : 2)}`,
  bytes: (count: number) => (count < 1e6 ? `${Math.ceil(count / 1e3)} kB` : `${(count / 1e6).toFixed(1)} MB`),
}
