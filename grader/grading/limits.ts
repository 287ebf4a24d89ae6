/** Of a scenario whose state is shown after every event. */
export const MAX_INSPECTED_EVENTS = 2000;
