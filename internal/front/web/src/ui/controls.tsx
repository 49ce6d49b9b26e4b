import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { type Resource, useAction } from '../hooks'
import { link } from '../route'
import type { Fault } from '../types'
import { t } from '../words'
import { Icon, type IconName } from './icon'

export function Problem({ fault }: { fault?: Pick<Fault, 'message' | 'hint'> }) {
  if (!fault) return null
  return (
    <div class="problem" role="alert">
      <Icon name="alert" />
      <p>
        {fault.message}
        {fault.hint && <small>{fault.hint}</small>}
      </p>
    </div>
  )
}

export function Loaded<T>({ from, children }: { from: Resource<T>; children: (data: T) => ComponentChildren }) {
  return (
    <>
      <Problem fault={from.fault} />
      {from.data && children(from.data)}
    </>
  )
}

interface IconButtonProps {
  icon: IconName
  label: string
  disabled?: boolean
  onClick(): void
}

export function IconButton({ icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  )
}

export function Header({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <header class="header">
      <button type="button" class="quiet square opener" popovertarget="sidebar" aria-label={t.nav.label}>
        <Icon name="menu" />
      </button>
      <h1>{title}</h1>
      {children}
    </header>
  )
}

interface TabbedProps<Tab extends string> {
  view: 'settings' | 'operator'
  title: string
  labels: Record<Tab, string>
  panels: Record<Tab, ComponentChildren>
  /** The first is shown unless this names another. */
  chosen: string
}

export function Tabbed<Tab extends string>({ view, title, labels, panels, chosen }: TabbedProps<Tab>) {
  const tabs = Object.keys(panels) as Tab[]
  const shown = tabs.find((tab) => tab === chosen) ?? tabs[0]
  return (
    <>
      <Header title={title} />
      <nav class="tabs" aria-label={title}>
        {tabs.map((tab) => (
          <a key={tab} href={link(view, tab)} aria-current={tab === shown ? 'page' : undefined}>
            {labels[tab]}
          </a>
        ))}
      </nav>
      <div class="scroll" key={shown}>
        <div class={`sheet ${view}`}>{shown && panels[shown]}</div>
      </div>
    </>
  )
}

export function Card({ title, about, children }: { title: string; about?: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {about && <p class="muted">{about}</p>}
      </header>
      {children}
    </section>
  )
}

interface SwitchProps {
  label: string
  hint?: string
  on: boolean
  set(on: boolean): Promise<unknown>
}

/** Takes effect at once, and springs back if that fails. */
export function Switch({ label, hint, on, set }: SwitchProps) {
  const action = useAction()
  const [wanted, want] = useState(on)
  const shown = action.busy ? wanted : on
  const flip = () => {
    want(!shown)
    action.run(() => set(!shown))
  }
  return (
    <>
      <label class="switch">
        <input type="checkbox" role="switch" checked={shown} aria-checked={shown} onChange={flip} />
        <span>
          {label}
          {hint && <small>{hint}</small>}
        </span>
      </label>
      <Problem fault={action.fault} />
    </>
  )
}

/** Its content is made only while it is open. */
export function Fold({
  kind,
  summary,
  children,
}: {
  kind: string
  summary: ComponentChildren
  children: () => ComponentChildren
}) {
  const [open, setOpen] = useState(false)
  return (
    <details class={`fold ${kind}`} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {summary}
        <Icon name="chevron" />
      </summary>
      {open && <div class="unfolded">{children()}</div>}
    </details>
  )
}
