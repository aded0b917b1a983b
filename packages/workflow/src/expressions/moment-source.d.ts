// The bundler and the test runner both load this file as text.
declare module 'moment/min/moment.min.js' {
  const source: string;
  export default source;
}
