/** Turns a task or a question into weighted search terms. */
import { anyOf, oneOf } from "../../text/patterns.ts"
import { termsOfText } from "../index/TermCounter.ts"
import { countOf, holds, NO_TERMS, termOf, type Terms } from "../index/terms.ts"

export interface QueryTerm {
  readonly term: number
  readonly weight: number
  /** Whether it is in the opening words, where people put what a task is about. */
  readonly leads: boolean
}

export interface Query {
  readonly lowerCase: string
  readonly terms: ReadonlyArray<QueryTerm>
  readonly has: (term: number) => boolean
}

const MAX_CHARS = 2000
const MAX_TERMS = 250
const LEAD_CHARS = 80
export const LEAD_WEIGHT = 1.5

/** Rare in code, so they would pass for telling words. */
const FILLER_WORDS = `the an? of to is are was were be been it its we our i my you that which where how what why does do
  would should could can will so but also there these those please`.split(/\s+/)
const FILLER = anyOf(
  "gi",
  String.raw`(?<![\w-])${oneOf(...FILLER_WORDS)}(?![\w-])`,
  /如何|怎么样?|哪[里个些儿]|什么|为何|请问|[的了吗呢]/,
)

/** Code is named in English even where its users ask in Chinese. */
const GLOSSARY =
  `登录:login 登出:logout 注册:register 用户:user 账号:account 密码:password 认证:auth 鉴权:auth 授权:authorize
  权限:permission 角色:role 令牌:token 会话:session 缓存:cache 配置:config 设置:settings 数据库:database 查询:query
  事务:transaction 迁移:migration 索引:index 存储:store 持久化:persist 文件:file 目录:directory 路径:path 上传:upload
  下载:download 读取:read 写入:write 编辑:edit 删除:delete 创建:create 更新:update 搜索:search 排序:sort 过滤:filter
  分页:page 路由:route 请求:request 响应:response 接口:api 服务器:server 服务端:server 客户端:client 代理:proxy
  连接:connect 网络:network 协议:protocol 中间件:middleware 超时:timeout 重试:retry 限流:limit 重定向:redirect
  证书:certificate 加密:encrypt 解密:decrypt 签名:signature 哈希:hash 压缩:compress 编码:encode 解码:decode 解析:parse
  序列化:serialize 校验:validate 验证:verify 错误:error 异常:exception 日志:log 监控:monitor 指标:metrics 调试:debug
  测试:test 构建:build 编译:compile 部署:deploy 安装:install 发布:release 版本:version 依赖:dependency 插件:plugin
  模块:module 组件:component 模板:template 渲染:render 主题:theme 样式:style 布局:layout 菜单:menu 按钮:button 表单:form
  表格:table 弹窗:dialog 图片:image 状态:state 事件:event 消息:message 队列:queue 通知:notify 邮件:mail 订阅:subscribe
  任务:task 调度:schedule 定时:timer 线程:thread 进程:process 并发:concurrent 异步:async 同步:sync 锁:lock 内存:memory
  命令:command 终端:terminal 参数:argument 选项:option 启动:start 初始化:init 关闭:close 取消:cancel 恢复:restore
  撤销:undo 历史:history 导入:import 导出:export 加载:load 转换:convert 格式:format 类型:type 模型:model 工具:tool
  沙箱:sandbox 提示词:prompt 上下文:context 订单:order 支付:payment 退款:refund 商品:product 库存:inventory 购物车:cart
  翻译:translate 国际化:locale 时间:time 日期:date 钩子:hook 监听:listen 工作区:workspace 仓库:repository`
    .split(/\s+/)
    .map((entry) => entry.split(":") as [string, string])

/** Without its filler, and with the English for its Chinese. The commas keep words from pairing across a gap. */
const weighable = (text: string): string =>
  [text.replace(FILLER, ","), ...GLOSSARY.flatMap(([word, english]) => (text.includes(word) ? english : []))].join(",")

/** Such as `parseQuery` or `max_size`. A plain word in a query is seldom meant as a name. */
const COMPOUND_NAME = /[a-z\d][A-Z]|[^_]_[^_]/

export const namesIn = (query: string): Set<string> =>
  new Set(query.match(/[\w$]+/g)?.filter((word) => COMPOUND_NAME.test(word)))

/** Tells, by its terms, whether a file may hold one of the names in `query`. */
export const mayHoldNameIn = (query: string): ((terms: Terms | undefined) => boolean) => {
  const names = Array.from(namesIn(query), (name) => Array.from(termsOfText(name), termOf))
  return (terms = NO_TERMS) => names.some((name) => name.every((term) => holds(terms, term)))
}

export const parseQuery = (given: string): Query => {
  const text = given.slice(0, MAX_CHARS).normalize("NFKC")
  const leading = new Set(Array.from(termsOfText(weighable(text.slice(0, LEAD_CHARS)), true), termOf))
  const single = new Set(Array.from(termsOfText(weighable(text)), termOf))
  // Where there are too many terms, the opening ones stay first, then those that are no mere pair of neighbours.
  const worth = ({ term, leads }: QueryTerm): number => (leads ? 2 : 0) + (single.has(term) ? 1 : 0)
  const terms = Array.from(termsOfText(weighable(text), true), (packed) => {
    const leads = leading.has(termOf(packed))
    return { term: termOf(packed), weight: (1 + Math.log(countOf(packed)) / 2) * (leads ? LEAD_WEIGHT : 1), leads }
  })
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, MAX_TERMS)
  const all = new Set(terms.map(({ term }) => term))
  return { lowerCase: text.toLowerCase(), terms, has: (term) => all.has(term) }
}
