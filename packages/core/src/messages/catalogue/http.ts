import { type Area, withParams } from '../entry';

export const http = {
  not_whole_number: withParams(
    (p: { text: string }) => `"${p.text}" is not a whole number.`,
    (p) => `“${p.text}”不是整数。`,
  ),
  unknown_query_parameter: withParams(
    (p: { name: string }) => `"${p.name}" is not a parameter here.`,
    (p) => `这里没有参数“${p.name}”。`,
  ),
  invalid_user_name: {
    en: 'Use up to 100 letters, digits and _ . @ -, starting with a letter or a digit',
    zh: '最多 100 个字符，可使用字母、数字和 _ . @ -，并以字母或数字开头',
  },
  request_not_text: {
    en: 'The request holds a character that is not text.',
    zh: '请求中含有非文本字符。',
  },
  number_out_of_range: { en: 'A number in the request is out of range.', zh: '请求中的数字超出范围。' },
  request_too_large: withParams(
    (p: { bytes: number }) => `This request may have at most ${p.bytes} bytes.`,
    (p) => `此请求最多 ${p.bytes} 字节。`,
  ),
  bad_request: withParams(
    (p: { cause: string }) => p.cause,
    (p) => `无法处理此请求：${p.cause}`,
  ),
  database_full: { en: "The database's disk is full.", zh: '数据库磁盘已满。' },
  database_unreachable: {
    en: 'The database cannot be reached. Try again shortly.',
    zh: '无法连接数据库，请稍后重试。',
  },
  internal_error: {
    en: "Something went wrong. The server's log has the cause.",
    zh: '出错了，原因见服务器日志。',
  },
  unexpected_answer: withParams(
    (p: { status: number }) => `The server answered with HTTP status ${p.status}.`,
    (p) => `服务器返回了 HTTP 状态码 ${p.status}。`,
  ),
} satisfies Area;
