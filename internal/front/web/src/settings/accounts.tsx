import { useState } from 'preact/hooks'
import { api, url } from '../api'
import { type Resource, useAction, useResource } from '../hooks'
import type { Account, AccountBook } from '../types'
import { Card, IconButton, Loaded, Problem } from '../ui/controls'
import { Confirm, Opener } from '../ui/dialog'
import { Field, Form, type Values } from '../ui/form'
import { t } from '../words'
import { Entry } from './entry'
import { Microsoft } from './microsoft'

type Book = Resource<AccountBook>

export function Accounts() {
  const book = useResource<AccountBook>('api/mc/accounts')
  return (
    <Card title={t.settings.tabs.accounts} about={t.accounts.about}>
      <Loaded from={book}>
        {({ accounts }) => (
          <>
            <ul class="list">
              {accounts.map((account) => (
                <AccountEntry key={account.id} account={account} book={book} />
              ))}
            </ul>
            <div class="row">
              {(['offline', 'yggdrasil', 'microsoft'] as const).map((type) => (
                <Opener key={type} label={t.accounts.add[type]}>
                  {(close) => <Editor type={type} book={book} close={close} />}
                </Opener>
              ))}
            </div>
          </>
        )}
      </Loaded>
    </Card>
  )
}

function AccountEntry({ account, book }: { account: Account; book: Book }) {
  const { id, type, name, uuid, login, serverName } = account
  const path = url`api/mc/accounts/${id}`
  return (
    <Entry
      name={name}
      kind={t.accounts.types[type]}
      detail={login ? `${login}${serverName ? ` (${serverName})` : ''}` : uuid}
      warning={account.needsSignIn ? t.accounts.needsSignIn : undefined}
      isDefault={id === book.data?.default}
      makeDefault={() => api<AccountBook>('PATCH', path, { default: true }).then(book.set)}
    >
      <Opener label={t.edit} icon="pencil">
        {(close) => <Editor type={type} account={account} book={book} close={close} />}
      </Opener>
      <Confirm
        label={t.remove}
        icon="trash"
        consequence={t.accounts.removeWarning(name)}
        act={() => api<AccountBook>('DELETE', path).then(book.set)}
      />
    </Entry>
  )
}

interface EditorProps {
  type: Account['type']
  /** Absent for a new one. */
  account?: Account
  book: Book
  close(): void
}

function Editor({ type, account, book, close }: EditorProps) {
  const save = (fields: object) =>
    api<AccountBook>(account ? 'PATCH' : 'POST', account ? url`api/mc/accounts/${account.id}` : 'api/mc/accounts', {
      type,
      ...fields,
    })
      .then(book.set)
      .then(close)
  const signedIn = () => {
    book.reload()
    close()
  }
  if (type === 'microsoft') return <Microsoft signedIn={signedIn} />
  if (type === 'yggdrasil') return <Yggdrasil account={account} book={book} save={save} />
  return (
    <Form submit={(value) => save({ name: value('name').trim(), uuid: value('uuid').trim() })}>
      <Field
        label={t.accounts.name}
        hint={t.accounts.nameHint}
        name="name"
        defaultValue={account?.name}
        maxLength={16}
        required
      />
      <Field label="UUID" hint={t.accounts.uuidHint} name="uuid" defaultValue={account?.ownUuid ? account.uuid : ''} />
    </Form>
  )
}

function Yggdrasil({ account, book, save }: { account?: Account; book: Book; save(fields: object): Promise<unknown> }) {
  const [server, setServer] = useState({ url: account?.server ?? '', name: account?.serverName ?? '' })
  const signedIn = account && !account.needsSignIn
  const forgetting = useAction()
  const forget = (address: string) =>
    forgetting.run(() => api<AccountBook>('DELETE', url`api/mc/auth-servers?url=${address}`).then(book.set))
  const submit = (value: Values) =>
    save({
      server: server.url.trim(),
      serverName: server.name.trim(),
      login: value('login').trim(),
      name: value('name').trim() || undefined,
      password: value('password') || undefined,
    })
  return (
    <Form label={t.accounts.signIn} submit={submit}>
      <Field
        label={t.accounts.server}
        type="url"
        placeholder="https://skins.example.com/api/yggdrasil"
        value={server.url}
        onInput={(event) => setServer({ ...server, url: event.currentTarget.value })}
        required
      />
      <div class="row">
        {book.data?.servers?.map((known) => (
          <span key={known.url} class="chip">
            <button type="button" class="quiet" title={known.url} onClick={() => setServer(known)}>
              {known.name}
            </button>
            <IconButton icon="cross" label={t.accounts.forget(known.name)} onClick={() => forget(known.url)} />
          </span>
        ))}
      </div>
      <Problem fault={forgetting.fault} />
      <Field
        label={t.accounts.serverName}
        hint={t.accounts.serverNameHint}
        value={server.name}
        onInput={(event) => setServer({ ...server, name: event.currentTarget.value })}
      />
      <Field label={t.accounts.login} name="login" defaultValue={account?.login} required />
      <Field
        label={t.accounts.password}
        hint={signedIn ? t.accounts.passwordHint : undefined}
        name="password"
        type="password"
        required={!signedIn}
      />
      <Field label={t.accounts.name} hint={t.accounts.profileHint} name="name" defaultValue={account?.name} />
    </Form>
  )
}
