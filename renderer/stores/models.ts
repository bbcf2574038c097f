import { create } from 'zustand';
import type { Connection, ToolServer } from '../../shared/agent/models.ts';
import { call } from '../api.ts';

export const useModels = create<{ connections: Connection[]; toolServers: ToolServer[] }>(() => ({
  connections: [],
  toolServers: [],
}));

export async function loadModels(): Promise<void> {
  useModels.setState({ connections: await call('models.list', {}) });
  useModels.setState({ toolServers: await call('tools.list', {}) });
}

export function useHasModel(): boolean {
  return useModels((state) => state.connections.length > 0);
}
