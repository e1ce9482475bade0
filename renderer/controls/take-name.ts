/** A take's id is its number and then a random part, which only tells apart takes from different stations. */
export const takeNumber = (id: string): string => /^0*(\d+)-/.exec(id)?.[1] ?? id;
