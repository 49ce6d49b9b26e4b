import { Tabbed } from '../ui/controls'
import { t } from '../words'
import { Audit } from './audit'
import { Chats } from './chats'
import { Workflows } from './workflows'

export function Operator({ tab }: { tab: string }) {
  const panels = { chats: <Chats />, workflows: <Workflows />, audit: <Audit /> }
  return <Tabbed view="operator" title={t.operator.title} labels={t.operator.tabs} panels={panels} chosen={tab} />
}
