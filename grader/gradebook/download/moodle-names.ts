import type { Label } from './sender.ts';

/** `<full name>_<participant id>` or `<group>_<group id>`, then the plugin. Moodle's default group has no id. */
const NAME = /^(?<student>.+?)(?:_(?<id>\d+))?_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*)|\.html)?$/;

export function moodleLabel(name: string): Label | undefined {
  const { student, id, plugin, file } = NAME.exec(name)?.groups ?? {};
  if (student === undefined) return undefined;
  return {
    sender: { student, participantId: id ?? '0' },
    file,
    ...(plugin === 'onlinetext' && { typed: true }),
    ...(id && { feedback: moodleFeedbackPath(`${student}_${id}`) }),
  };
}

/** `owner` is a name and an id, as in a download. */
export function moodleFeedbackPath(owner: string): string {
  return `${owner}_assignsubmission_file/feedback.html`;
}
