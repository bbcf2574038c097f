import { DogearError } from '../../../../../shared/errors.ts';
import type { Wording } from '../../../../../shared/locales/wording.ts';

type Fault =
  | 'MISSING'
  | 'SIGNED_OUT'
  | 'NO_FOLDER'
  | 'BUSY'
  | 'HELD'
  | 'LOCKED'
  | 'GONE'
  | 'HUNG'
  | 'DIED'
  | 'CUT_OFF'
  | 'UNASKED'
  | 'FAILED';

/** Why an agent could not go on. It ends the turn, and the user is told. */
export class AgentError extends DogearError {
  readonly fault: `AGENT_${Fault}` | 'UNAPPROVED' | 'STEP_LIMIT';

  constructor(fault: AgentError['fault'], wording: Wording) {
    super('agent/failed', wording);
    this.fault = fault;
  }
}
