# The words with which Spanish writes values. ../en/values.yml explains each list.

numbers:
  cardinals: [
    cero, un, uno, una, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce, quince,
    dieciseis, diecisiete, dieciocho, diecinueve, veinte, veintiuno, veintiuna, veintidós, veintitrés, veinticuatro,
    veinticinco, veintiseis, veintisiete, veintiocho, veintinueve, treinta, cuarenta, cincuenta, sesenta, setenta,
    ochenta, noventa, cien, ciento, doscientos, doscientas, trescientos, trescientas, cuatrocientos, cuatrocientas,
    quinientos, quinientas, seiscientos, seiscientas, setecientos, setecientas, ochocientos, ochocientas, novecientos,
    novecientas, mil, millon, millones,
  ]
  others: {veintiun: 21}
  digits: {cero: 0, uno: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9}
  joiners: [y, con]
  decimal_points: [coma, punto]
  articles: [un, una]
  pronoun_one: [uno]
  before_pronoun_one: [cada, que, si]
  after_counted_one: [por]
  scales: {docena: 12, docenas: 12, mil: 1000, millon: 1000000, millones: 1000000}
  vague: [algunos, por, varios]
  fractions:
    0.25: [un cuarto de, cuarto de]
    0.5: [medio, media]
    0.75: [tres cuartos de]
  added_fractions:
    0.25: [y cuarto]
    0.5: [y medio, y media]
  ordinals:
    {primero: 1, primer: 1, primera: 1, segundo: 2, segunda: 2, tercero: 3, tercer: 3, tercera: 3, cuarta: 4, quinto: 5,
     quinta: 5, sexto: 6, sexta: 6, septimo: 7, septima: 7, octavo: 8, octava: 8, noveno: 9, novena: 9, decimo: 10,
     decima: 10}
  ordinal_endings: [o, a, .o, .a, er, .er, ro, ra, do, da, to, ta]
  labels: [documento, fuente, fuentes, parrafo, pasaje, paso, pasos]
  headings: [consejo, ejemplo, metodo, nota, opcion, parte, pregunta]

amounts:
  units:
    "%": [por ciento, por cien, puntos porcentuales]
    age: [años de edad, año de edad]
    millisecond: [milisegundo, milisegundos]
    second: [segundo, segundos, seg]
    minute: [minuto, minutos, mins]
    hour: [hora, horas, hr, hrs, hs]
    day: [dia, dias, dia natural, dias naturales, dias corridos, dias calendario]
    week: [semana, semanas]
    month: [mes, meses]
    trimester: [trimestre, trimestres]
    semester: [semestre, semestres]
    year: [año, años]
    decade: [decada, decadas]
    business hour: [hora habil, horas habiles, hora laborable, horas laborables, horas laborales]
    business day: [dia habil, dias habiles, dia laborable, dias laborables, dia laboral, dias laborales]
    mcg: [microgramo, microgramos]
    mg: [miligramo, miligramos]
    g: [gramo, gramos, gr]
    kg: [kilo, kilos, kilogramo, kilogramos]
    tonne: [tonelada, toneladas]
    oz: [onza, onzas]
    mm: [milimetro, milimetros]
    cm: [centimetro, centimetros]
    m: [metro, metros]
    km: [kilometro, kilometros]
    in: [pulgada, pulgadas]
    ft: [pies]
    mile: [milla, millas]
    m2: [metros cuadrados]
    ml: [mililitro, mililitros]
    l: [litro, litros]
    km/h: [kilometros por hora]
    MB: [megabyte, megabytes]
    GB: [gigabyte, gigabytes, giga, gigas]
    TB: [terabyte, terabytes]
    kWh: [kilovatios hora]
    W: [vatio, vatios]
    kW: [kilovatio, kilovatios]
    V: [voltios]
    kcal: [caloria, calorias, kilocalorias]
    degree: [grado, grados]
    °C: [grados centigrados, grados celsius]
    °F: [grados fahrenheit]
  currencies:
    dollar: [dolar, dolares]
    cent: [centimo, centimos, centavo, centavos, centimos de euro]
    pound: [libra, libras]
    peso: [peso, pesos]
    ARS: [pesos argentinos]
    CLP: [pesos chilenos]
    COP: [pesos colombianos, cop]
    EUR: [euro, euros]
    GBP: [libras esterlinas]
    GTQ: [quetzal, quetzales]
    MXN: [pesos mexicanos, m.n]
    PEN: [soles]
    USD: [dolares estadounidenses, dolares americanos]
  before_unit: [de]
  not_after_article: [segundo, minuto, peso, centimo, centavo]
  determiners: [el, la, del, tu, su]
  before_single_period: [primer, primera, proxima, proximo, ultima, ultimo]
  single_periods: [año, hora, mes, semana]
  compounds: [festivo, libre]
  money_or_weight: [libra, libras]
  money_cues: [£, coste, costo, cuesta, pagar, precio, tarifa]
  weight_cues: [kg, kilos, pesa, pesar, peso]
  per: [al, a la, por, cada]
  periods:
    second: [segundo, s]
    minute: [minuto, min]
    hour: [hora, h]
    day: [dia, noche]
    week: [semana]
    month: [mes]
    quarter: [trimestre]
    year: [año]
  period_adverbs:
    day: [diario, diaria, diarios, diarias]
    week: [semanal, semanales]
    month: [mensual, mensuales]
    quarter: [trimestral, trimestrales]
    year: [anual, anuales]
  not_a_rate: [antes, despues, siguiente, anterior, completo, completa, entero, entera, gratis, aproximadamente]

times:
  halves:
    am: [de la mañana, de la madrugada, por la mañana]
    pm: [de la tarde, del mediodia, por la tarde]
    night: [de la noche, por la noche]
  on_the_hour: [en punto]
  hour_units: [h, hs, hrs, horas]
  cues: [las, la]
  cues_before_hours: [a las, hasta las, desde las, y las, entre las]
  after_hour:
    5: [y cinco]
    10: [y diez]
    15: [y cuarto, y quince]
    20: [y veinte]
    30: [y media, y treinta]
    -5: [menos cinco]
    -10: [menos diez]
    -15: [menos cuarto]
    -20: [menos veinte]

dates:
  months:
    1: [enero, ene]
    2: [febrero, feb]
    3: [marzo, mar]
    4: [abril, abr]
    5: [mayo, may]
    6: [junio, jun]
    7: [julio, jul]
    8: [agosto, ago]
    9: [septiembre, setiembre, sep, sept]
    10: [octubre, oct]
    11: [noviembre, nov]
    12: [diciembre, dic]
  weekdays:
    monday: [lunes, lun]
    tuesday: [martes]
    wednesday: [miercoles, mie]
    thursday: [jueves, jue]
    friday: [viernes, vie]
    saturday: [sabado, sabados, sab]
    sunday: [domingo, domingos, dom]
  also_words: [mar]
  of: [de, del]
  of_any_month: [de cada mes, del mes, de este mes, del proximo mes]
  the: [el, la, las, los]
  cues: [del, desde, el, fecha, hasta, vence]

contacts:
  phone_cues: [
    celular, fax, linea, llama, llamando, llamanos, llamar, llame, llamenos, marca, marcando, marcar, marque, movil,
    sms, tel, telefono, tfno, whatsapp,
  ]
  before_short_code: [al, el, es, o, ":", (]
  reference_cues: [
    codigo, cuenta, expediente, factura, folio, iban, localizador, pedido, poliza, ref, referencia, reserva,
    seguimiento, tarjeta,
  ]
  before_phone: [al, ","]
  at: [arroba]
  dot: [punto]
  streets_before_name:
    avenida: [avenida, avda, av]
    bulevar: [bulevar, boulevard, blvd]
    calle: [calle, c/]
    calzada: [calzada]
    camino: [camino]
    carretera: [carretera, ctra]
    paseo: [paseo]
    plaza: [plaza, pza]
    ronda: [ronda]
  before_house_number: [numero, num, num., "no", no., n.o, n°, "#"]
  boxes: [apartado postal, apartado de correos]

ranges:
  to: [a, al, hasta]
  between: [entre]
  both: [y]
  either: [o, u]

names:
  joiners: [de, del]
  openers: [
    abre, abra, consulta, consulte, contacta, contacte, elige, elija, entra, escribe, escriba, gracias, hola, llama,
    llame, pulsa, pulse, selecciona, seleccione, usa, use, visita, visite,
  ]

read_as:
  24 horas: [24/7, 24x7, dia y noche, de dia y de noche, de dia o de noche, a cualquier hora, a todas horas]
  90 minutos: [hora y media]
  18 meses: [año y medio]
  1.5 meses: [mes y medio]
  15 dias: [una quincena]
  1 dia habil: [siguiente dia habil, siguiente dia laborable, dia habil siguiente, dia laborable siguiente]
  12:00 pm: [mediodia]
  12:00 am: [medianoche]
  lunes a viernes: [entre semana, l-v]
  sabado a domingo: [fines de semana, el fin de semana]
  1 al dia: [una vez al dia]
  1 a la semana: [una vez a la semana, una vez por semana]
  1 al mes: [una vez al mes]
  1 al año: [una vez al año]
  50%: [la mitad del, mitad de precio]

not_values: [
  365 dias del año, 365 dias al año, 7 dias a la semana, 7 dias de la semana, dos factores, mil gracias,
  siete dias a la semana, siete dias de la semana, un buen dia, uno de,
]
