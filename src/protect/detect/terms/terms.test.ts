import { expect, test } from 'vitest'
import { protect } from '../../../index.ts'

// ⟪Terms⟫ stay, and ⟦people⟧ in like places do not.
const LINES = `
Rm 3 ⟦Dana Whitlock⟧ - ⟪Waterlow⟫ 12, ⟪Norton⟫ 15, pt resting.
Exam: ⟪Phalen⟫ and ⟪Tinel⟫ signs are absent on the left.
⟪Hawkins⟫ and ⟪Neer⟫ tests were positive in the right shoulder.
⟦Hawkins⟧ tests positive for flu, and ⟦Okafor⟧ is negative.
Covid swabs: ⟦Adeyemi⟧ positive, ⟦Lindgren⟧ negative.
She has ⟪Charcot-Marie-Tooth⟫ and uses a cane.
Mrs ⟦Barthel⟧ 84, came with her son.
Signed ⟦Nora Quist⟧ ⟪LMFT⟫
⟦Ivan Petrak⟧, ⟪PharmD⟫, checked the order.
The call is at 10am ⟪Pacific⟫, then 2pm ⟪Central Time⟫.
At 3pm ⟦Georgia⟧ will ring back.
<p style="font-family: ⟪Garamond⟫, ⟪Cambria⟫, serif">Hi ⟦Georgia⟧</p>
The court granted ⟪Habeas Corpus⟫; ⟦Lena Marsh⟧ appeared ⟪Pro Se⟫.
⟪Payment Options⟫\nPay by card or ask ⟦Tobias⟧.
⟪Discharge Instructions⟫ were given to ⟦Imani⟧.
Meet ⟦Ravi⟧ at ⟪Gate 14⟫.
Neuro: ⟪Chvostek⟫ negative, BP 120/80.
Exploración: signo de ⟪Rovsing⟫ positivo, ⟪Barthel⟫ 65.
Escala de ⟪Pfeiffer⟫ 3, valorada por ⟦Ainhoa Urrutia⟧.
Toma ⟪Nolotil⟫, ⟪Zaldiar⟫ y ⟪Omeprazol⟫.
Se pauta ⟪Hidroferol⟫ 1 cápsula al mes.
Dar a ⟦Marisol⟧ 2 comprimidos con la cena.
⟦Quiroga⟧ positivo, ⟦Benítez⟧ negativo.
Maniobra de ⟪Jendrassik⟫ negativa.
Tratamiento: ⟪Paracetamol⟫ 1 g, ⟪Dolocatil⟫.
Avisar a ⟦Abigail⟧, su hija.
Signe de ⟪Souques⟫ négatif, ⟪Babinski⟫ négatif.
Aucun signe de ⟦Moreau⟧ depuis lundi.
Un signe de ⟦Kerbrat⟧ et on part.
Traitement : ⟪Dafalgan⟫ 1 g, ⟪Topalgic⟫, ⟪Forlax⟫.
Elle est traitée par ⟪Coversyl⟫.
Elle est traitée par ⟦Dumoulin⟧.
Elle est traitée par ⟦Kerlouan⟧.
⟪Gaviscon⟫ et ⟪Débridat⟫ 2 comprimés le soir.
Donner à ⟦Yasmine⟧ 2 comprimés.
Le test de ⟦Bouchard⟧ est positif.
Test de ⟦Bouchard⟧ positif, il reste chez lui.
⟪Schellong-Test⟫ unauffällig, ⟪Barthel-Index⟫ 45.
⟪Bragard⟫ negativ, ⟪Trendelenburg-Zeichen⟫ positiv.
⟦Schulze⟧ negativ, ⟦Yildirim⟧ positiv.
Hat ⟦Özkan⟧ Tabletten bekommen?
⟦Britta Lohmann⟧, ⟪Pflegedienstleiterin⟫
⟦Jens Ahrend⟧, ⟪Sachbearbeiter⟫
Der ⟪Wohngeldantrag⟫ und die ⟪Vorsorgevollmacht⟫ fehlen.
⟪Pflegestufe⟫ 2, ⟪Toilettenstuhl⟫ bestellt.
Frau ⟦Hochleiter⟧ wohnt in ⟦Wolgograd⟧.
Sinal de ⟪Giordano⟫ negativo, escala de ⟪Morse⟫ 45.
Toma ⟪Dipirona⟫ e ⟪Tandrilax⟫.
Nenhum sinal de ⟦Teixeira⟧ hoje.
Dei a ⟦Juvenal⟧ 20 gotas.
Manobra de ⟪Lasègue⟫ positiva à direita.
O teste de ⟦Barbosa⟧ deu negativo.
⟦Iolanda Prates⟧, ⟪Assistente Social⟫
Segno di ⟪Murphy⟫ negativo, ⟪Rovsing⟫ negativo.
Terapia con ⟦Trevisan⟧.
⟪Lexotan⟫ 10 gocce la sera.
⟦Bortolin⟧ positivo al tampone.
Ho dato a ⟦Martina⟧ 2 compresse.
⟪Tinetti⟫ 18, cammina con deambulatore.
Proef van ⟪Romberg⟫ negatief.
Mevrouw slikt ⟪Fraxiparine⟫ en ⟪Thyrax⟫.
⟦Sanne de Groot⟧, ⟪Wijkverpleegkundige⟫
⟦Bram Kuiper⟧, ⟪Teamleider⟫
⟪Huurtoeslag⟫ en ⟪Zorgtoeslag⟫ zijn aangevraagd.
Heeft ⟦Verhagen⟧ druppels gehad?
⟦Dijkman⟧ positief, ⟦Smeets⟧ negatief.
⟪Oxynorm⟫ 5 mg zo nodig.
Het ⟪Intakegesprek⟫ is met ⟦Femke⟧.
Симптом ⟪Пастернацкого⟫ отрицательный.
Проба ⟦Иванова⟧ положительная.
Назначен ⟪Детралекс⟫ по 1 таблетке.
Дали ⟦Смирнову⟧ 5 мг.
⟦Никитин⟧ 5 мг, ⟦Орлов⟧ 10 мг.
Принимает ⟪Эналаприл⟫ и ⟪Престариум⟫.
Сегодня принимает ⟦Воронин⟧.
Индекс ⟪Бартела⟫ 60.
В позе ⟪Ромберга⟫ устойчив, осмотрел ⟦Громов⟧.
诊断：⟪阿尔茨海默病⟫、高血压。
⟪克尼格征⟫阴性，⟪霍夫曼征⟫阳性。
⟦张伟⟧病了，⟦李征⟧来看他。
患者⟦王芳⟧病情稳定。
口服⟪拜新同⟫30mg，每日一次。
给⟦刘洋⟧服用⟪络活喜⟫。
既往有⟪克罗恩病⟫，儿子⟦陈刚⟧陪同。
⟪格林巴利综合征⟫待排。
患者⟦罗德林⟧病史不详。
Pt seen with ⟦Schober⟧ today, BP 120/80.
Waiting on ⟦Allen⟧ and ⟦Clark⟧ tests.
Paracetamol 1 g, ⟦Wojtal⟧.
Termin mit ⟦Sonnleiter⟧ am Montag.
Der ⟦Okafor⟧-Test war negativ.
La enfermedad de ⟦Okafor⟧ empeoró, y la enfermedad de ⟪Crohn⟫ no.
Nessun segno di ⟦Rinaldi⟧ da ieri.
Según la escala de ⟦Brandolesi⟧, está mejor.
⟦Demirkan⟧ 5 mg
Gave ⟦Okafor⟧ 5 mg at noon.
Heute nimmt ⟦Gülcan⟧ die Tabletten.
Bitte an ⟦Oberleiter⟧, ⟦Anna⟧ senden.
⟦Ana LLM⟧
⟦nine maple close⟧
La madre le da ⟪Apiretal⟫ cada 6 horas.
Medicación: ⟪Omeprazol⟫, ⟪Dogmatil⟫, ⟪Tardyferon⟫ y ⟪Natecal⟫.
Toma Sintrom y ⟦Garbiñe⟧, su hija, se lo da.
Toma ⟪Omeprazol⟫, ⟦Oumaima⟧.
Lo recetó ⟦Tesfaye⟧ cada 8 horas.
Viene ⟦Zubizarreta⟧ cada 8 horas.
Il prend ⟪Laroxyl⟫ au coucher.
Elle prend ⟦Kerbrat⟧ le soir à la crèche.
Un comprimé de ⟪Lysanxia⟫ au coucher.
Medikation: ⟪Torem⟫ 10 mg, ⟪Nephral⟫ 1-0-0, ⟪Kalinor⟫ 1-1-0.
Sie bekommt ⟪Atosil⟫ bei Bedarf.
Morgens nimmt ⟦Oumaima⟧ 5 mg.
Lindenweg 4, ⟪Pflegestufe⟫ 3, ⟪Norton-Skala⟫ 12.
Er braucht einen ⟪Badewannenlifter⟫ und trifft einen ⟦Brandstätter⟧.
Terapia: ⟦Brandolesi⟧, ⟦Zanardin⟧.
Meneer gebruikt ⟪Marcoumar⟫ en ⟪Paracetamol⟫.
Принимает ⟪Ксарелто⟫ и ⟪Мексидол⟫, сказал ⟦Рахмонов⟧.
Принимает ⟦Рахмонов⟧ по утрам.
Elle perçoit l'⟪APL⟫.
Pt resting, ⟪Foley⟫ patent.
⟪Foley⟫ out at 0600, voiding well.
⟦Foley⟧ out sick today.
Hips: ⟪Barlow⟫ and ⟪Ortolani⟫ negative.
Swabs: ⟦Foley⟧ and ⟦Barlow⟧ negative.
⟪Apgars⟫ 7 and 9.
I dropped my ⟪Kindle Scribe⟫ at the ⟦Galaxy⟧ Diner.
⟪Happy Diwali⟫, ⟦Anjali⟧! ⟪Eid Mubarak⟫ ⟦Tariq⟧!
⟦Merry Okafor⟧ came.
She approved ⟪Change Order⟫ 31.
`

test.each([
  'Marco: ciao a tutti\nFede: ci vediamo dopo\nNota: portare il pane',
  'Fede: ci sei?\nAle: si\nFede: ci vediamo dopo\nAle: va bene\nNota: portare il pane',
])('a speaker whose name spells a word: %j', (chat) => {
  const { text } = protect(chat)
  expect(text).not.toContain('Fede')
  expect(text).toContain('Nota')
})

test.each(LINES.trim().split('\n'))('%s', (line) => {
  const { text } = protect(line.replace(/[⟦⟧⟪⟫]/g, ''))
  for (const [, term] of line.matchAll(/⟪(.+?)⟫/g)) expect(text).toContain(term)
  for (const [, name] of line.matchAll(/⟦(.+?)⟧/g)) for (const word of name.split(' ')) expect(text).not.toContain(word)
})
