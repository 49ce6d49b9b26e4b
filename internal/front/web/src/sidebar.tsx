import type { ComponentChildren } from 'preact'
import { useResource } from './hooks'
import { PreferenceButtons, type Preferences } from './preferences'
import { link } from './route'
import type { Conversation, Roster } from './types'
import { Icon } from './ui/icon'
import { format, t } from './words'

interface Session {
  session: string
  connected: boolean
  conversation: boolean
  name?: string
  server?: string
}

interface Props {
  here: string
  roster: Roster
  hasOperator: boolean
  preferences: Preferences
}

/** A column on a wide screen, and on a narrow one a popover that the header's button opens. */
export function Sidebar({ here, roster, hasOperator, preferences }: Props) {
  const sessions = useResource<{ sessions?: Session[] }>('api/mc/sessions', 3000).data?.sessions ?? []
  const outsiders = sessions.filter((bot) => bot.connected && !bot.conversation)
  const archived = roster.conversations.filter((conversation) => conversation.archived)
  const entry = ({ id, title, running, server, updated }: Conversation) => (
    <Entry key={id} href={link('chat', id)} here={here}>
      <span class={`dot ${running ? 'busy' : server ? 'on' : ''}`} />
      <Caption title={title || t.chat.untitled} detail={server ?? format.moment(updated)} />
    </Entry>
  )
  return (
    <nav id="sidebar" class="sidebar" popover="auto" aria-label={t.nav.label}>
      <div class="brand" title={roster.version}>
        <img src="icon.svg" alt="" />
        Golem
      </div>
      <Entry href={link('new')} here={here}>
        <Icon name="plus" />
        {t.nav.start}
      </Entry>
      <div class="entries">
        {roster.conversations.length > archived.length && <h2>{t.nav.conversations}</h2>}
        {roster.conversations.filter((conversation) => !conversation.archived).map(entry)}
        {outsiders.length > 0 && <h2>{t.nav.outsiders}</h2>}
        {outsiders.map(({ session, name, server }) => (
          <Entry key={session} href={link('bot', session)} here={here}>
            <span class="dot on" />
            <Caption title={name ?? session} detail={server ?? ''} />
          </Entry>
        ))}
        {archived.length > 0 && (
          <details>
            <summary>{t.nav.archived(archived.length)}</summary>
            {archived.map(entry)}
          </details>
        )}
      </div>
      <Spend />
      {hasOperator && (
        <Entry href={link('operator')} here={here.split('/', 2).join('/')}>
          <Icon name="terminal" />
          {t.operator.title}
        </Entry>
      )}
      <Entry href={link('settings')} here={here.split('/', 2).join('/')}>
        <Icon name="sliders" />
        {t.settings.title}
      </Entry>
      <PreferenceButtons {...preferences} />
    </nav>
  )
}

function Entry({ href, here, children }: { href: string; here: string; children: ComponentChildren }) {
  const close = () => document.getElementById('sidebar')?.togglePopover(false)
  return (
    <a class="entry" href={href} aria-current={here === href ? 'page' : undefined} onClick={close}>
      {children}
    </a>
  )
}

function Caption({ title, detail }: { title: string; detail: string }) {
  return (
    <span class="caption">
      <span>{title}</span>
      <small>{detail}</small>
    </span>
  )
}

interface Cost {
  tokens: number
  usd: number
}

function Spend() {
  const { data } = useResource<{ today: Cost; limits: { day: Cost } }>('api/mc/spend', 3000)
  if (!data) return null
  const { today, limits } = data
  const shares = (['tokens', 'usd'] as const).filter((unit) => limits.day[unit] > 0)
  const used = Math.max(...shares.map((unit) => today[unit] / limits.day[unit]))
  return (
    <section class="spend" aria-label={t.spend.today}>
      <div class="row spread">
        <span class="muted">{t.spend.today}</span>
        <span>
          {t.spend.tokens(today.tokens)}
          {today.usd > 0 && ` · ${format.dollars(today.usd)}`}
        </span>
      </div>
      {shares.length > 0 && (
        <label class="muted">
          <progress value={used} class={used > 0.9 ? 'low' : ''} />
          {t.spend.ofLimit(Math.round(used * 100))}
        </label>
      )}
    </section>
  )
}
