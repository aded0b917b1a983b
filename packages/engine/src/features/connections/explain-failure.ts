/** Errors are matched by their text, because drivers replace the codes of the errors that they pass on. */
const EXPLANATIONS: [RegExp, string][] = [
  [
    /wrong version number|packet length too long|record layer failure/,
    'The server does not start with TLS on this port. Check the port and the TLS setting.',
  ],
  [/TLS failed/, 'No encrypted connection could be agreed with the server. Check the TLS setting.'],
  [/certificate has expired|certificate is not yet valid/, "The server's certificate is out of date."],
  [/does not match certificate/, "The server's certificate is for another name than the host."],
  [
    /self.signed certificate|unable to (verify|get) .*certificate/,
    "The server's certificate is not from an authority that is trusted here.",
  ],
  [/Greeting never received/, 'The server sent no greeting. The port may need implicit TLS.'],
  [/ECONNREFUSED/, 'Nothing is listening at that host and port.'],
  [/ENOTFOUND|EAI_AGAIN/, "The host's name could not be found."],
];

/** Says in plain words why a server could not be reached, where the cause is a well-known one. */
export function explainFailure(cause: string): string {
  const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(cause))?.[1];
  return explanation ? `${explanation} The cause: ${cause}` : cause;
}
