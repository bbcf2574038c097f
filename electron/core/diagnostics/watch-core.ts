import type { Api } from '../../../shared/api/rpc.ts';
import { toFailure } from '../../../shared/errors.ts';
import type { Recorder } from './entries.ts';
import { faultOf } from './fault.ts';

/** Other refusals, such as a phrase that is not understood, are ordinary answers. */
const TROUBLE = /^(internal$|(store|log|file|backup)\/)|failed$|damaged$/;

/** Records deliveries and problems, and gives the api back with its failures recorded too. */
export function watchCore(api: Api, record: Recorder): Api {
  api.subscribe((notice) => {
    if (notice.type === 'problem') record({ event: 'problem', code: notice.failure.code });
    if (notice.type !== 'reminder.delivered') return;
    const { reminderId, scheduledAt, missed, problem } = notice.delivery;
    record({ event: 'delivered', reminderId, scheduledAt, missed, asAsked: problem === null });
  });
  return {
    ...api,
    call: (call, args) =>
      api.call(call, args).catch((error: unknown) => {
        if (TROUBLE.test(toFailure(error).code)) record({ event: 'call-failed', call, ...faultOf(error) });
        throw error;
      }),
  };
}
