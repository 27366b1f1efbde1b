// How learning systems name each student's files in the download of a whole class.

export interface DownloadName {
  /** The student, with the id that tells namesakes apart. */
  student: string;
  /** The name that the student gave the file. It is empty for a folder or a receipt. */
  file: string;
  /** Blackboard's time of handing in, which sorts as text. */
  attempt?: string;
  /** Canvas's number for the file. */
  upload?: string;
  late: boolean;
}

const PATTERNS = [
  // Moodle: `Ann Lee_31_assignsubmission_file`, as a folder or in front of a file's name.
  /^(?<student>.+_\d+)_assignsubmission_[a-z]+_?(?<file>.*)$/s,
  // Blackboard: `Week 1_alee_attempt_2026-03-17-09-30-00_work.zip`, and a receipt in `.txt`.
  /^(?<student>.+?)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.*))?$/s,
  // Canvas: `leeann_LATE_31_907_work.zip`, with the student's id and then the file's.
  /^(?<student>[\p{L}\p{M}\d_]*?(?:_\d{2,}|anon_[a-zA-Z\d]{5}))_(?:(?<upload>\d{2,})_(?<file>.+)|(?:text|link)\.html)$/su,
];

const LATE = /(?<=^|_)LATE_/;

export function downloadName(name: string): DownloadName | undefined {
  const groups = PATTERNS.map((pattern) => pattern.exec(name)?.groups).find(Boolean);
  if (!groups) return undefined;
  const { student = "", file = "", attempt, upload } = groups;
  return { student: student.replace(LATE, ""), file, attempt, upload, late: LATE.test(student) };
}
