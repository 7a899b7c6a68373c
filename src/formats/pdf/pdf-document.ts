import { KithwiseError } from '../../error.ts'
import { defineNotice } from '../../text/notice.ts'
import { damaged, encrypted, LIMITS, overLimit } from '../document/limits.ts'
import { PdfPage } from './pdf-page.ts'
import type { Pdfium } from './pdfium.ts'

const [WRONG_PASSWORD, UNKNOWN_CIPHER] = [4, 5]
const FULL_XFA_FORM = 2

export class PdfDocument {
  readonly pdfium: Pdfium
  readonly handle: number
  readonly label: string
  private readonly memory: number
  private formEnvironment?: { info: number; handle: number }

  private constructor(pdfium: Pdfium, handle: number, label: string, memory: number) {
    this.pdfium = pdfium
    this.handle = handle
    this.label = label
    this.memory = memory
  }

  static create(pdfium: Pdfium, label = 'The new PDF'): PdfDocument {
    return new PdfDocument(pdfium, pdfium.api.FPDF_CreateNewDocument(), label, 0)
  }

  static open(pdfium: Pdfium, label: string, bytes: Uint8Array): PdfDocument {
    const memory = pdfium.allocate(bytes)
    const document = new PdfDocument(pdfium, pdfium.api.FPDF_LoadMemDocument(memory, bytes.length, ''), label, memory)
    const fault = document.fault()
    if (!fault) return document
    document.close()
    throw fault
  }

  private fault(): KithwiseError | undefined {
    const { api } = this.pdfium
    if (!this.handle) {
      const isLocked = [WRONG_PASSWORD, UNKNOWN_CIPHER].includes(api.FPDF_GetLastError())
      return isLocked ? encrypted(this.label) : damaged(this.label, 'pdf')
    }
    if (this.pageCount < 1) return damaged(this.label, 'pdf-empty')
    if (this.pageCount > LIMITS.pages) return overLimit(this.label, 'pages')
    if (api.FPDF_GetFormType(this.handle) !== FULL_XFA_FORM) return undefined
    return new KithwiseError('input', dynamicForm({ file: this.label }))
  }

  get pageCount(): number {
    return this.pdfium.api.FPDF_GetPageCount(this.handle)
  }

  /** What the functions for form fields need. It runs no scripts. */
  get form(): number {
    const { api } = this.pdfium
    if (!this.formEnvironment) {
      const info = api.PDFiumExt_OpenFormFillInfo()
      this.formEnvironment = { info, handle: api.PDFiumExt_InitFormFillEnvironment(this.handle, info) }
    }
    return this.formEnvironment.handle
  }

  withPage<T>(index: number, use: (page: PdfPage) => T): T {
    const handle = this.pdfium.api.FPDF_LoadPage(this.handle, index)
    if (!handle) throw damaged(this.label, 'pdf-page', { page: index + 1 })
    const page = new PdfPage(this.pdfium, this.handle, handle)
    try {
      return use(page)
    } finally {
      page.close()
    }
  }

  addPage(index: number, width: number, height: number): PdfPage {
    return new PdfPage(this.pdfium, this.handle, this.pdfium.api.FPDFPage_New(this.handle, index, width, height))
  }

  /** A new document of these pages alone: no metadata, scripts, form, structure tree or earlier revision. */
  copyOfPages(indexes: readonly number[]): PdfDocument {
    const copy = PdfDocument.create(this.pdfium, this.label)
    const copied = this.pdfium.withBytes(new Uint8Array(Int32Array.from(indexes).buffer), (list) =>
      this.pdfium.api.FPDF_ImportPagesByIndex(copy.handle, this.handle, list, indexes.length, 0),
    )
    if (copied) return copy
    copy.close()
    throw damaged(this.label, 'pdf-copy')
  }

  save(): Buffer {
    const { api } = this.pdfium
    const writer = api.PDFiumExt_OpenFileWriter()
    try {
      if (!api.PDFiumExt_SaveAsCopy(this.handle, writer)) throw damaged(this.label, 'pdf-write')
      return this.pdfium.bytes((pointer, length) =>
        pointer ? api.PDFiumExt_GetFileWriterData(writer, pointer, length) : api.PDFiumExt_GetFileWriterSize(writer),
      )
    } finally {
      api.PDFiumExt_CloseFileWriter(writer)
    }
  }

  /** Closes the document, whatever `use` does. */
  finishWith<T>(use: (document: PdfDocument) => T): T {
    try {
      return use(this)
    } finally {
      this.close()
    }
  }

  close(): void {
    const { api } = this.pdfium
    if (this.formEnvironment) {
      api.PDFiumExt_ExitFormFillEnvironment(this.formEnvironment.handle)
      api.PDFiumExt_CloseFormFillInfo(this.formEnvironment.info)
    }
    if (this.handle) api.FPDF_CloseDocument(this.handle)
    this.pdfium.free(this.memory)
  }
}

const dynamicForm = defineNotice<{ file: string }>(
  'pdf-dynamic-form',
  ({ file }) => ({
    en: `${file} is a dynamic XFA form, whose pages cannot be inspected.`,
    es: `${file} es un formulario XFA dinámico, cuyas páginas no se pueden inspeccionar.`,
  }),
  () => ({ en: 'Print it to a PDF from Adobe Reader.', es: 'Imprímalo a PDF desde Adobe Reader.' }),
)
