import { create } from 'zustand';
import { USUAL_PHONE_SERVER } from '../../../shared/phone.ts';

/** Whether the test that was sent through the user's own server has reached their phone. */
export const usePhoneTest = create<{ answer: 'none-asked' | 'awaited' | 'no' }>(() => ({ answer: 'none-asked' }));

export function askWhetherTestArrived(address: string | null): void {
  const isOwnServer = address !== null && new URL(address).origin !== USUAL_PHONE_SERVER;
  usePhoneTest.setState({ answer: isOwnServer ? 'awaited' : 'none-asked' });
}
