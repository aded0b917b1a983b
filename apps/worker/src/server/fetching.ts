import { EventEmitter } from 'node:events';

/** The projects whose attempts are waiting for files to be fetched or laid out. */
export class Fetching extends EventEmitter<{ ready: [] }> {
  private readonly waits = new Map<number, number>();

  get projectIds(): number[] {
    return [...this.waits.keys()];
  }

  async during<T>(projectId: number, work: Promise<T>): Promise<T> {
    const { waits } = this;
    waits.set(projectId, (waits.get(projectId) ?? 0) + 1);
    try {
      return await work;
    } finally {
      waits.set(projectId, waits.get(projectId)! - 1);
      if (waits.get(projectId) === 0) {
        waits.delete(projectId);
        this.emit('ready');
      }
    }
  }
}
