import { connect } from 'node:net';

/** A socket's file outlives a killed process, so only a connection tells whether somebody is behind it. */
export function isListening(socket: string): Promise<boolean> {
  return new Promise((resolve) => {
    const connection = connect(socket)
      .on('connect', () => {
        connection.destroy();
        resolve(true);
      })
      .on('error', () => resolve(false));
  });
}
