// Apart from the routes, whose schemas would otherwise load with every page of the console.

/** Three letters, or one Chinese character. A shorter text would have to be looked for in all the code. */
export const isSearchableCode = (text: string): boolean => new TextEncoder().encode(text.trim()).length >= 3;
