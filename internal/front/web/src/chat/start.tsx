import { useRef } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import { link } from '../route'
import type { Catalog, Conversation } from '../types'
import { Header } from '../ui/controls'
import { Field, valuesOf } from '../ui/form'
import { t } from '../words'
import { PlayerChoices } from './choices'
import { Composer } from './composer'

/** A conversation comes to be with its first message. */
export function Start({ workspace, started }: { workspace: string; started(): void }) {
  const catalog = useResource<Catalog>('api/mc/models').data
  const choices = useRef<HTMLFormElement>(null)

  async function send(text: string) {
    const value = choices.current && valuesOf(choices.current)
    const chosen = { model: value?.('model'), account: value?.('account'), workspace: value?.('workspace') }
    const { id } = await api<Conversation>('POST', 'api/mc/conversations', chosen)
    try {
      await api('POST', url`api/mc/conversations/${id}/messages`, { text })
    } catch (refusal) {
      await api('DELETE', url`api/mc/conversations/${id}`)
      throw refusal
    }
    started()
    location.assign(link('chat', id))
  }

  return (
    <>
      <Header title={t.nav.start} />
      <div class="scroll">
        <div class="hero">
          <img src="icon.svg" alt="" />
          <h2>{t.start.title}</h2>
          <p>{t.start.about}</p>
          {catalog?.models.length === 0 && (
            <div class="callout row spread">
              {t.start.noModel}
              <a class="button primary" href={link('settings', 'models')}>
                {t.models.add}
              </a>
            </div>
          )}
          <Composer id="new" send={send} suggestions={t.start.suggestions} />
          <form ref={choices} class="columns" onSubmit={(event) => event.preventDefault()}>
            <PlayerChoices />
            <Field label={t.chat.workspace} name="workspace" placeholder={workspace} title={t.start.workspaceHint} />
          </form>
        </div>
      </div>
    </>
  )
}
