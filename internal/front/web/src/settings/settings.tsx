import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import type { Roster } from '../types'
import { Tabbed } from '../ui/controls'
import { Choice } from '../ui/form'
import { t } from '../words'
import { Accounts } from './accounts'
import { Behaviour } from './behaviour'
import { Models } from './models'
import { Prompts } from './prompts'
import { Sharing } from './sharing'
import { Whitelist } from './whitelist'

export function Settings({ tab, roster, lastChat }: { tab: string; roster: Roster; lastChat: string }) {
  // The routes name a workspace by any session that plays in it, and the default one by none.
  const sessions = new Map([[roster.workspace, '']])
  for (const { workspace, id } of roster.conversations) if (!sessions.has(workspace)) sessions.set(workspace, id)
  const [workspace, setWorkspace] = useState(roster.conversations.find(({ id }) => id === lastChat)?.workspace ?? '')
  const session = sessions.get(workspace) ?? ''

  const inWorkspace = (panel: ComponentChildren) => (
    <>
      {sessions.size > 1 && (
        <Choice
          label={t.chat.workspace}
          options={[...sessions.keys()].map((folder) => [folder, folder])}
          initial={workspace}
          onChange={(event) => setWorkspace(event.currentTarget.value)}
        />
      )}
      {panel}
    </>
  )
  const panels = {
    models: <Models />,
    accounts: <Accounts />,
    whitelist: <Whitelist />,
    prompts: inWorkspace(<Prompts key={session} session={session} />),
    sharing: inWorkspace(<Sharing key={session} session={session} />),
    behaviour: <Behaviour />,
  }
  return <Tabbed view="settings" title={t.settings.title} labels={t.settings.tabs} panels={panels} chosen={tab} />
}
