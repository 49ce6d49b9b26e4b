import { api, url } from '../api'
import { useResource } from '../hooks'
import { link } from '../route'
import type { AccountBook, Catalog, Conversation } from '../types'
import { Confirm, Opener } from '../ui/dialog'
import { Choice, Field, Form } from '../ui/form'
import { t } from '../words'

/** The model and the account of a conversation. '' stands for the default, whichever that is at the time. */
export function PlayerChoices({ model = '', account = '' }: { model?: string; account?: string }) {
  const catalog = useResource<Catalog>('api/mc/models').data
  const book = useResource<AccountBook>('api/mc/accounts').data
  const accounts = book?.accounts ?? []
  const options = (usual: string | undefined, current: string, known: [string, string][]): [string, string][] => {
    const gone: [string, string][] = current && !known.some(([value]) => value === current) ? [[current, current]] : []
    return [['', t.chat.usual(usual)], ...known, ...gone]
  }
  return (
    <>
      <Choice
        label={t.chat.model}
        name="model"
        initial={model}
        options={options(catalog?.default, model, catalog?.models.map(({ key }) => [key, key]) ?? [])}
      />
      <Choice
        label={t.chat.account}
        name="account"
        initial={account}
        options={options(
          accounts.find(({ id }) => id === book?.default)?.name,
          account,
          accounts.map(({ id, name }) => [id, name]),
        )}
      />
    </>
  )
}

export function Options({ conversation, changed }: { conversation: Conversation; changed(): void }) {
  const path = url`api/mc/conversations/${conversation.id}`
  const change = (choices: object) => api('PATCH', path, choices).then(changed)
  const remove = async () => {
    await api('DELETE', path)
    changed()
    location.replace(link('new'))
  }
  return (
    <Opener label={t.chat.options} icon="dots">
      {(close) => (
        <>
          <Form
            submit={(value) =>
              change({ title: value('title'), model: value('model'), account: value('account') }).then(close)
            }
          >
            <Field label={t.chat.title} name="title" defaultValue={conversation.title} />
            <div class="columns">
              <PlayerChoices model={conversation.model} account={conversation.account} />
            </div>
            <Field label={t.chat.workspace} value={conversation.workspace} readOnly />
          </Form>
          <hr />
          <div class="row">
            {!conversation.archived && (
              <Confirm
                label={t.chat.archive}
                consequence={t.chat.archiveWarning}
                act={() => change({ archived: true }).then(close)}
              />
            )}
            <Confirm label={t.chat.remove} consequence={t.chat.removeWarning} act={remove} />
          </div>
        </>
      )}
    </Opener>
  )
}
