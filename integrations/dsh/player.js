// One conversation's bot: its tools, its instructions and its wakes.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'

const retryMs = 2000
const maxSummary = 120

export class Player {
  #ctx
  #golem
  #sourceKind
  #session
  #ended = new AbortController()
  #undo = []

  constructor (ctx, golem, agent, sourceKind) {
    this.agent = agent
    this.#ctx = ctx
    this.#golem = golem
    this.#sourceKind = sourceKind
    this.#session = `dsh-${agent.id}`
  }

  /** Gives the agent Golem's persona and tools in place of its own, except for those that are named. */
  async begin (otherTools) {
    const [{ tools }, { persona }] = await Promise.all([this.#golem('/v1/tools'), this.#brief()])
    const scoped = this.agent.ctx
    this.#undo = [
      scoped.tools.restrict({ allow: otherTools.filter(name => scoped.tools.get(name, this.agent)) }),
      scoped.systemPrompt.section({ name: 'deployment:persona', order: 0, text: persona }),
      ...tools.map(tool => scoped.tools.register(this.#tool(tool)))
    ]
    this.#listen()
  }

  /** Is the forced stop: the job ends, the watchdog is disarmed and the bot leaves. */
  async end () {
    this.#ended.abort()
    this.#undo.forEach(undo => undo())
    await this.#mc('stop', { body: {} }).catch(error => this.#ctx.logger.warn(error.message))
  }

  /** Returns those instructions that the model cannot see as they now are, such as after a compaction. */
  async unread () {
    const seen = new Set(this.agent.session.deriveMessages().map(message => message.content[0]?.text))
    const { instructions } = await this.#brief()
    return instructions.filter(({ text }) => !seen.has(text)).map(({ source, text }) => this.#notice(source, text))
  }

  #brief () {
    return this.#mc('brief', { body: { workspace: this.agent.session.header.cwd } })
  }

  #mc (route, options) {
    return this.#golem(`/api/mc/${route}?session=${encodeURIComponent(this.#session)}`, options)
  }

  #notice (summary, text) {
    const source = { kind: this.#sourceKind, plugin: 'golem', form: 'notice', summary: summary.slice(0, maxSummary) }
    return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
  }

  // Handing over a notice makes Golem answer any call that is waiting, so the agent reaches its next step.
  async #listen () {
    const { signal } = this.#ended
    while (!signal.aborted) {
      try {
        for (const { source, text } of (await this.#mc('notices', { signal })).notices) {
          this.agent.steer(this.#notice(text.split('\n')[0], `Notice from ${source}, not from the user:\n${text}`))
        }
      } catch (error) {
        this.#ctx.logger.debug(error.message)
        await sleep(retryMs, undefined, { ref: false })
      }
    }
  }

  // The model gets no say in the session, so it cannot drive another conversation's bot.
  #tool ({ name, description, inputSchema }) {
    const { session, ...properties } = inputSchema.properties
    return {
      name,
      description,
      parameters: { ...inputSchema, properties },
      output: { schema: { type: 'array', items: {} }, render: (_args, content) => content },
      execute: async (args, { signal }) => {
        const { text, data, images = [] } = await this.#golem(`/v1/tools/${name}`, { body: { ...args, session: this.#session }, signal })
        return [{ type: 'text', text: `${text}\n${JSON.stringify(data)}`.trim() }, ...await this.#attach(images)]
      }
    }
  }

  // A picture in the history would fail every later request to a model that takes none.
  async #attach (images) {
    if (images.length === 0) return []
    const { provider, model } = this.agent.session.requestHeader().config
    const { inputModalities } = await this.#ctx.llm.resolveModelInfo(provider, model)
    if (!inputModalities?.includes('image')) return [{ type: 'text', text: 'This model cannot see the picture.' }]
    const saved = await this.#ctx.attachments.saveImages(images.map(({ mime, data }) => ({ mediaType: mime, data: Buffer.from(data, 'base64') })))
    return saved.map(attachment => ({ type: 'image', attachment }))
  }
}
