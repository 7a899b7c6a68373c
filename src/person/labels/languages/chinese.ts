import type { Glossary } from './glossary.ts'

/** Simplified and traditional characters. */
export const CHINESE: Glossary = {
  isHeadFirst: false,
  fillers: '的 您 你 请 請 及 或 和 填写 输入 必填',
  words: `
    full name: 姓名, 全名; name: 名字, 名称, 名稱; forename: 名; surname: 姓, 姓氏; alias: 曾用名, 别名, 別名
    nickname: 昵称, 暱稱, 小名; salutation: 称谓, 稱謂; birth: 出生; dob: 出生年月, 出生年月日; birthday: 生日
    birth place: 出生地, 出生地点, 籍贯, 籍貫; date: 日期; year: 年, 年份; month: 月, 月份; day: 日; age: 年龄, 年齡
    sex: 性别, 性別; grade: 年级, 年級; email: 邮箱, 郵箱, 电子邮箱, 電子郵箱, 电子邮件, 電子郵件, 邮件, 郵件, 电邮, 電郵, 電子信箱
    phone: 电话, 電話, 座机, 联系方式, 聯絡方式; mobile phone: 手机, 手機, 移动电话, 行動電話; fax: 传真, 傳真
    address: 地址, 住址, 居住地, 住所; street: 街道; house number: 门牌号; city: 城市, 市; district: 区县, 区, 區
    province: 省, 省份; country: 国家, 國家; postcode: 邮编, 郵編, 邮政编码, 郵政編碼, 郵遞區號
    number: 号, 號, 号码, 號碼; id: 编号, 編號, 序号, 序號; national id: 身份证, 身份證, 身分證, 身分證字號, 公民身份, 证件, 證件
    passport: 护照, 護照; social security: 社保, 社会保障; tax id: 税号; medical record: 病历, 病歷; driver license: 驾驶证, 驾照, 駕照
    card: 卡, 银行卡, 信用卡; account number: 账号, 帳號; plate: 车牌, 車牌; username: 用户名, 用戶名, 微信; password: 密码, 密碼
    signature: 签名, 簽名; photo: 照片; updated: 更新, 修改; time: 时间, 時間; deleted: 删除; home: 家庭, 住宅, 户籍, 戶籍
    current: 现, 現; mailing: 通讯, 通訊; full: 详细; work: 工作, 办公; other: 其他, 备用; shipping: 收货; type: 类型, 類型
    contact: 联系, 聯絡, 聯繫, 联系人, 聯絡人, 聯繫人; emergency: 紧急, 緊急; relationship: 关系, 關係
    customer: 客户, 客戶, 顾客; donor: 捐赠人, 捐赠者, 捐款人; patient: 患者, 病人; participant: 参与者; member: 会员, 會員
    payer: 付款人; buyer: 购买人, 購買人, 买家, 買家
    recipient: 收件人, 收货人; student: 学生, 學生; applicant: 申请人, 申請人; volunteer: 志愿者, 志工; employee: 员工, 員工
    child: 儿童, 孩子; children: 子女; holder: 持卡人; spouse: 配偶; father: 父亲, 父親; mother: 母亲, 母親; parent: 家长, 家長
    guardian: 监护人, 監護人; doctor: 医生, 醫生, 医师, 醫師, 主治医师, 主治醫師, 主治医生, 主任医师, 住院医师; manager: 负责人; employer: 工作单位, 单位, 雇主; company: 公司
    organization: 机构, 機構, 组织; school: 学校, 學校; project: 项目; product: 产品, 商品; file: 文件; order: 订单, 訂單
    amount: 金额, 金額; income: 收入; ethnicity: 民族; nationality: 国籍, 國籍; language: 语言; marital status: 婚姻状况
    occupation: 职业, 職業; notes: 备注, 備註`,
  cues: {
    born: '出生, 生日, 生于',
    password: '密码, 密碼, 口令',
    kin: '女儿, 女兒, 儿子, 兒子, 孙子, 孫子, 孙女, 孫女, 外孙, 外孫, 侄子, 侄女, 外甥, 弟弟, 妹妹, 哥哥, 姐姐, 孩子, 老公, 老婆, 丈夫, 妻子, 爱人, 愛人, 媳妇, 女婿, 表哥, 表姐, 表弟, 表妹, 堂哥, 堂姐, 堂弟, 堂妹, 舅舅, 叔叔',
    is: '是, 为, 為',
    username: '用户名, 微信号, 用户, 用戶, 微信, 用戶名, 登录名, 账号, 帐号',
    code: '门禁码, 门禁密码, 门锁密码, 开门密码, 保险箱密码, 保险柜密码, 取件码, 门禁, 門禁, 大門密碼',
    securityQuestion: '密保问题, 安全问题的答案, 第一只宠物',
    phone: '电话, 電話, 手机, 手機, 联系方式',
    nationalId: '护照, 護照, 证件, 驾照, 驾驶证',
    account:
      '账号, 帐号, 账户, 病历, 住院号, 工号, 学号, 社保, 车牌, 客户号, 客户编号, 客戶編號, 个案编号, 個案編號, 会员号, 會員編號',
    card: '卡号, 银行卡, 信用卡',
    postcode: '邮编, 邮政编码',
    fillers: '号, 码, 是, 为',
    impersonal: '订单, 发票, 金额, 单号',
    occupation: '职业, 職業, 工种, 职务',
    diagnosis: '诊断, 診斷',
    scheme: '居留卡, 居留证, 居住证, 暂住证, 低保, 医保卡, 社保卡, 绿卡',
  },
}
