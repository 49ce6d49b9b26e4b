// One tab of headless Chromium. Elements are named by Playwright's selectors, and every action waits for its own.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { chromium } from 'playwright-core'
import { serve } from '../peer/peer.mjs'

const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

let browser, page
let complaints = []

const find = (selector) => page.locator(selector).filter({ visible: true })

serve({
  async launch ({ path }) {
    browser = await chromium.launch({ executablePath: path, args: ['--disable-gpu', '--disable-quic'] })
  },
  quit: () => browser.close(),

  async open ({ url, options }) {
    await page?.context().close()
    page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-GB', ...options })
    page.setDefaultTimeout(60_000)
    page.on('pageerror', (error) => complaints.push(String(error)))
    page.on('dialog', (dialog) => complaints.push(`a script opened a dialog: ${dialog.message()}`) && dialog.dismiss())
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource')) complaints.push(message.text())
    })
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) complaints.push(`a request went to ${request.url()}`)
    })
    await page.goto(url)
  },
  async visit ({ url }) { await page.goto(url) },
  async reload () { await page.reload() },

  click: ({ selector }) => find(selector).click(),
  fill: ({ selector, text }) => find(selector).fill(text),
  choose: ({ selector, text }) => find(selector).selectOption({ label: text }),
  press: ({ text }) => page.keyboard.press(text),
  type: ({ text }) => page.keyboard.type(text),
  see: ({ selector }) => find(selector).first().waitFor(),
  miss: ({ selector }) => find(selector).first().waitFor({ state: 'detached' }),
  value: ({ selector }) => find(selector).inputValue(),
  evaluate: ({ text }) => page.evaluate(text),
  async screenshot ({ text }) { await page.screenshot({ path: text, animations: 'disabled' }) },

  // What a screen reader or weak eyes would stumble on, and whether the page is wider than the screen.
  async audit () {
    if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe)
    return page.evaluate(async () => {
      const { violations } = await window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'], preload: false, resultTypes: ['violations'] })
      const found = violations.flatMap(({ nodes }) => nodes.map((node) => `${node.html.slice(0, 200)}: ${node.failureSummary}`))
      const wide = [document.documentElement, ...document.querySelectorAll('.scroll, .world, dialog')].filter((box) => box.scrollWidth > box.clientWidth)
      return found.concat(wide.map((box) => `${box.tagName}.${box.className} scrolls sideways`))
    })
  },

  // Uncaught errors, breaches of the content security policy and requests to other origins, since the last call.
  complaints () {
    const all = complaints
    complaints = []
    return all
  }
})
