import type { Glossary } from './glossary.ts'

export const PORTUGUESE: Glossary = {
  isHeadFirst: true,
  fillers: 'de da do das dos e ou seu sua qual obrigatorio',
  words: `
    name: nome; forename: primeiro nome, nome proprio, prenome; middle name: nome meio; surname: sobrenome, apelido, ultimo nome
    maiden name: nome solteira; nickname: alcunha, nome social; birth: nascimento, nasc; born: nascido, nascida
    birth date: data nascimento, data nasc; birthday: aniversario; birth place: naturalidade, local nascimento; age: idade
    email: correio, correio eletronico, correio electronico, endereco eletronico; phone: telefone, fone; mobile phone: telemovel
    landline: fixo; address: endereco, morada; street: rua, logradouro; address 2: complemento; neighborhood: bairro, freguesia
    city: cidade, localidade, concelho; state: uf; postcode: cep; home: residencial; work: trabalho, comercial
    tax id: cpf, contribuinte; national id: rg, cartao cidadao, identidade; social security: seguranca social, niss, nis
    passport: passaporte; driver license: cnh, carta conducao; medical record: prontuario; card: cartao; account: conta
    username: utilizador, nome utilizador, nome usuario; password: senha, palavra passe; signature: assinatura
    updated: atualizado, atualizacao, data atualizacao; timestamp: carimbo data hora; deleted: excluido; contact: contato
    client: utente; donor: doador, doadora; member: membro, associado; person: pessoa; student: aluno, aluna, estudante
    payer: pagador, pagadora; buyer: comprador, compradora
    employee: funcionario; child: crianca; spouse: conjuge; husband: marido; father: pai; mother: mae
    guardian: responsavel, encarregado educacao; son: filho; daughter: filha; children: filhos; witness: testemunha
    employer: empregador; company: razao social; organization: organizacao; school: escola; project: projeto; product: produto
    file: arquivo; amount: valor; donation: doacao; income: renda; nationality: nacionalidade; occupation: profissao
    notes: observacoes; information: informacoes, dados; personal: pessoais`,
  cues: {
    born: 'nasci, nasceu, nascida, nascido, nascimento, nasc., dt nasc, data nasc, de nasc, aniversário, faz anos, nascidos, nascidas, nasceram',
    password: 'senha, palavra-passe',
    opens: 'de, do, da, para',
    kin: 'filho, filha, neto, neta, sobrinho, sobrinha, irmão, irmã, mãe, pai, avô, avó, tio, tia, marido, esposa, genro, cunhado, cunhada, sogro, sogra, primo, prima, mamãe, papai, vovó, vovô, comadre, compadre, namorado, namorada, amigo, amiga, vizinho, vizinha',
    is: 'é, era',
    username: 'usuário, utilizador, usuária, utilizadora',
    code: 'código da porta, código do portão, código do alarme, código do cofre, código de acesso, senha do alarme, senha do cofre, senha da porta, código do interfone, senha do portão, código do prédio',
    securityQuestion: 'primeiro animal, nome de solteira, pergunta de segurança, pergunta secreta',
    at: 'arroba',
    dot: 'ponto',
    acts: 'veio, ligou, disse, diz, chegou, pediu, perguntou, contou, falou, trouxe, busca, quer, mora, trabalha, assinou, escreveu, avisou, nasceu, leva, levou, traz, fala, liga, sabe',
    tell: 'fala com, fala com a, fala com o, falei com a, falei com o, avisa a, avisa o, pergunta pra, pergunta pro, liga pra, liga pro',
    phone: 'telefone, telemóvel, fone, ligue, ligar, zap, meu número',
    nationalId: 'passaporte, rg, cnh, identidade, cartão de cidadão, niss',
    account:
      'conta, prontuário, utente, apólice, cartão sus, sns, número de cliente, número do cliente, número de beneficiário, número de processo',
    card: 'cartão',
    postcode: 'cep',
    fillers: 'é, do, da, meu, minha, para, em',
    impersonal: 'encomenda, fatura, nota fiscal, valor, preço',
    courtesy:
      'olá, prezado, prezada, obrigado, obrigada, atenciosamente, cumprimentos, beijos, senhor, senhora, vizinha, utente, tchau, valeu, obrigadinho, obrigadinha, beijinhos',
    remark: 'usa, toma, recebe, precisa, tem, encaminhado, encaminhada, aguarda',
    takes: 'receitou, faz uso de, em uso de, medicado com, medicada com',
    disease: 'doença de, sinal de, manobra de',
    sign: 'sinal de, manobra de, escala de, índice de, teste de, reflexo de',
    numbers:
      'dez, onze, doze, treze, catorze, quinze, dezesseis, dezessete, dezoito, dezenove, vinte, trinta, quarenta, cinquenta, sessenta, setenta, oitenta, noventa, cem, cento, duzentos, trezentos',
    digits: 'zero, um, dois, três, quatro, cinco, seis, sete, oito, nove',
    of: 'de, do, da',
    beforeSurname:
      'família, senhor, senhora, sr, sra, doutor, doutora, dr, dra, enfermeiro, enfermeira, advogado, advogada',
    beforeGiven: 'o, a, pro, pra',
    whose: 'meu, minha, teu, tua, seu, sua, nossa, nosso, um, uma, esta, essa',
    occupation: 'profissão, ocupação, cargo, função',
    diagnosis: 'diagnóstico, hipótese diagnóstica',
    heading: 'Assunto, Anexo, DN',
    scheme: 'RSI, BPC, LOAS, FGTS, CadÚnico, IRS',
    slang: 'tbm, blz, vlw, eita, oxe, uai, ixi',
    paper:
      'ficha, formulário, pedido, requerimento, relatório, visita, entrevista, evolução, inscrição, avaliação, atendimento, encaminhamento',
    circumstance:
      'estado civil, moradia, habitação, necessidade, necessidades, demanda, ajudas técnicas, renda, benefício, escolaridade, dieta',
    care: 'escara, escaras, andarilho, andador, teleassistência, fisio, centro de dia, centro de saúde, lar de idosos',
    state:
      'certa, errada, correta, incorreta, válida, inválida, nova, velha, antiga, outra, esta, essa, igual, diferente, secreta, segura, curta, longa, fraca, forte, fácil, difícil, obrigatória, necessária, provisória, temporária, pessoal, importante, qual, prioritária, preferencial',
  },
}
