import type { Glossary } from './glossary.ts'

export const SPANISH: Glossary = {
  isHeadFirst: true,
  fillers: 'de del la el los las y o su sus tu cual favor opcional obligatorio',
  words: `
    name: nombre, llama; forename: nombres, primer nombre, nombre pila, nombre propio; middle name: segundo nombre
    surname: apellido, apellidos, primer apellido, apellido paterno, ap paterno
    surname: ape paterno, ape pat, ap pat, apell pat, apepat, appat, paterno, apell
    second surname: ape materno, ape mat, ap mat, apell mat, apemat, apmat, materno
    second surname: segundo apellido, apellido materno, ap materno; maiden name: apellido soltera, nombre soltera
    nickname: apodo, sobrenombre, nombre preferido; suffix: sufijo; salutation: tratamiento; full: completo, completa
    birth: nacimiento, nac, nacim, nacimto; born: nacido, nacida, nacio; dob: fdn, f nac, f nacimiento, fnac, fechanac, fecnac
    birthday: cumpleanos; date: fecha, fec; year: ano, anio; month: mes; day: dia; age: edad; grade: grado
    sex: sexo; gender: genero; email: correo, correo electronico; phone: telefono, telefonos, telf, tfno, tlf, tlfno, fono
    mobile phone: celular, movil, cel; landline: fijo; address: direccion, domicilio, residencia; street: calle
    street: calle numero; house number: numero exterior, num ext; apartment: apartamento, apto, depto, piso, numero interior
    address 2: colonia, barrio; line: linea; city: ciudad, localidad, municipio, poblacion; county: condado, comuna, distrito
    state: estado; province: provincia; country: pais; postcode: codigo postal, cod postal, cp; place: lugar; live: vive
    number: numero, nro, numeros; code: codigo, cod; id: identificador, folio, identificacion; key: clave; record: registro
    national id: dni, nie, curp, cedula, rut, dui, documento identidad, numero documento, carnet identidad, cedula identidad
    social security: seguro social, seguridad social, nss; tax id: rfc, nif, cuit, cuil; passport: pasaporte
    medical record: historia clinica, nhc; driver license: licencia conducir, permiso conducir, carnet conducir
    card: tarjeta; account: cuenta; policy: poliza; plate: matricula, placa; username: usuario, nombre usuario
    password: contrasena, clave acceso; signature: firma; photo: foto; updated: actualizado, actualizacion, modificado, modificacion
    timestamp: marca temporal; deleted: eliminado, borrado; last: ultima, ultimo; current: actual; main: principal
    home: casa, particular; work: trabajo, laboral; other: otro, otra; alternate: alternativo; previous: anterior
    billing: facturacion; shipping: envio; type: tipo; contact: contacto; emergency: emergencia, emergencias
    relationship: parentesco, relacion; client: cliente, clienta; donor: donante, donador; patient: paciente
    payer: pagador, pagadora; buyer: comprador, compradora
    participant: participante; member: miembro, socio, socia, afiliado; person: persona; recipient: destinatario
    beneficiary: beneficiario, beneficiaria; student: estudiante, alumno, alumna; applicant: solicitante; attendee: asistente
    visitor: visitante; volunteer: voluntario, voluntaria; employee: empleado, empleada; child: nino, menor
    holder: titular; spouse: conyuge; husband: esposo; wife: esposa; partner: pareja; father: padre; mother: madre
    parents: padres; guardian: tutor, tutora, responsable, acudiente, apoderado; son: hijo; daughter: hija; children: hijos
    brother: hermano; sister: hermana; aunt: tia; uncle: tio; cousin: primo; relative: familiar; members: miembros
    friend: amigo, amiga; neighbor: vecino, vecina; worker: trabajador, trabajadora; manager: gestor, gestora
    counselor: consejero, consejera; doctor: medico; referred: referido, referida, remitido; interviewer: entrevistador
    witness: testigo; interpreter: interprete; lawyer: abogado, abogada; abuser: agresor; representative: representante
    coapplicant: cosolicitante; employer: empleador; company: empresa, compania, razon social; organization: organizacion, entidad
    agency: agencia; office: oficina; school: escuela, colegio; program: programa; project: proyecto; product: producto
    file: archivo; event: evento; household: hogar; case: caso, expediente; visit: visita; order: pedido; invoice: factura
    amount: importe, monto, cantidad; income: ingresos; donation: donacion, donativo; hours: horas; time: hora
    race: raza; ethnicity: etnia; nationality: nacionalidad; language: idioma; marital status: estado civil
    occupation: ocupacion, profesion; notes: notas, observaciones; comments: comentarios; reason: motivo; service: servicio
    information: informacion; personal: personales; section: seccion; about: sobre; attendance: asistencia; sheet: lista, hoja
    use: uso; only: solo, exclusivo; by: por; others: otros; contacts: contactos; size: tamano`,
  cues: {
    born: 'nací, naci, nació, nacio, nacida, nacido, nacimiento, cumpleaños, cumple, cumple años, f nac, fnac, nac., nacim., nacidos, nacidas, nacieron, naciste',
    password: 'contraseña, contrasena, clave',
    opens: 'de, del, para',
    kin: 'hijo, hija, nieto, nieta, sobrino, sobrina, hermano, hermana, madre, padre, abuelo, abuela, tío, tía, esposo, esposa, marido, yerno, nuera, cuñado, cuñada, suegro, suegra, primo, prima, mamá, papá, abuelita, abuelito, comadre, compadre, novio, novia, amigo, amiga, vecino, vecina',
    is: 'es, era, será, sería',
    username: 'usuario, usuaria',
    code: 'código de la puerta, código del portal, código de la alarma, código de alarma, código de acceso, código de entrada, código del candado, clave de la alarma, clave de la puerta, caja fuerte, caja de llaves, portero automático, telefonillo, código del portero',
    securityQuestion: 'primera mascota, apellido de soltera, pregunta de seguridad, pregunta secreta',
    at: 'arroba',
    dot: 'punto',
    tell: 'dile a, avisa a, avísale a, pregúntale a, pregunta a, llama a, saludos a, habla con, hablé con',
    acts: 'vino, viene, vendrá, llamó, llama, dijo, dice, llegó, acudió, acude, pidió, pide, preguntó, contó, comentó, habló, trajo, trae, busca, recoge, quiere, necesita, vive, trabaja, firmó, escribió, avisó, contesta, contestó, sabe, cree, nació',
    phone: 'teléfono, tfno, tlf, telf, móvil, celular, cel, llámame, llamar al, llame al, mi número, su número',
    nationalId:
      'pasaporte, cédula, curp, rut, documento de identidad, seguridad social, seguro social, nass, nuss, licencia de conducir, carné',
    account:
      'cuenta, nhc, cipa, historia clínica, tarjeta sanitaria, expediente, póliza, afiliado, colegiado, nºcol, episodio, matrícula, número de cliente, número de socio, número de usuario, número de usuaria, número de paciente, número de beneficiario',
    card: 'tarjeta',
    postcode: 'código postal, cp, c.p.',
    fillers: 'es, de, del, el, la, mi, su, al',
    impersonal: 'pedido, factura, importe, precio, versión, lote, plaquetas, leucocitos, hematíes',
    courtesy:
      'hola, estimado, estimada, estimados, querido, querida, gracias, saludos, abrazo, atentamente, cordialmente, señor, señora, doña, hija, hijo, vecina, abuela, hermana, paciente, cel, chao, chau, porfa, holi, besitos, saluditos',
    takes: 'toma, tomaba, tomando, recetó, recetaron, se pauta, medicado con, medicada con',
    remark: 'usa, necesita, tiene, recibe, padece, solicita, derivado, derivada, pendiente',
    disease: 'enfermedad de, síndrome de, signo de, escala de, maniobra de, técnica de, tinción de, índice de, sonda',
    sign: 'signo de, escala de, maniobra de, índice de, test de, reflejo de, criterios de, clasificación de',
    numbers:
      'diez, once, doce, trece, catorce, quince, dieci, dieciséis, veinte, veinti, dós, trés, séis, treinta, cuarenta, cincuenta, sesenta, setenta, ochenta, noventa, cien, ciento, cientos',
    digits: 'cero, uno, dos, tres, cuatro, cinco, seis, siete, ocho, nueve',
    of: 'de',
    beforeSurname: 'familia, señor, señora, sr, sra, doctor, doctora, dr, dra, enfermero, enfermera, abogado, abogada',
    beforeGiven: 'el, la',
    whose: 'mi, tu, su, nuestra, nuestro, un, una, esta, este, esa, ese',
    occupation: 'ocupación, profesión, oficio, puesto, cargo',
    diagnosis: 'diagnóstico, dx, juicio clínico, motivo de consulta',
    heading: 'Asunto, Adjunto, Fdo, Pte, Tto, Dx',
    scheme: 'IMV, RGI, RMI, PNC, ERTE, IPREM, SMI, IRPF',
    slang: 'tmb, tmbn, xfa, xq, nomas, ahorita, okis, órale, híjole, ándale, uff',
    paper:
      'ficha, formulario, solicitud, informe, visita, entrevista, acta, derivación, valoración, inscripción, seguimiento',
    circumstance:
      'estado civil, vivienda, necesidad, necesidades, demanda, ayudas técnicas, ingresos, prestación, estudios, dieta',
    care: 'escara, escaras, andador, teleasistencia, pastillero, empapadores, fisio, centro de día, centro de salud, centro de mayores',
    state:
      'correcta, incorrecta, válida, inválida, nueva, vieja, otra, esta, esa, mala, buena, igual, distinta, diferente, secreta, segura, insegura, corta, larga, débil, fácil, difícil, obligatoria, necesaria, errónea, equivocada, temporal, provisional, personal, importante, cuál',
  },
}
