# The small words that shape a Spanish sentence. ../en/meaning.yml explains each list. Accents do not matter.

same:
  gratis: sin coste, sin costo, sin cargo, sin coste adicional, sin costo adicional, sin cargo adicional, gratuito, gratuita
  diario: una vez al día, cada día, todos los días, a diario, diariamente
  semanal: una vez a la semana, una vez por semana, cada semana, todas las semanas, semanalmente
  mensual: una vez al mes, cada mes, todos los meses, mensualmente
  anual: una vez al año, cada año, todos los años, anualmente

roles:
  negator: >-
    no, nunca, jamás, ni, tampoco, nadie, sin, ningún, ninguna, ninguno, ya no, evita, evite, evitar, eviten, evitá, evitando,
    evites, absténgase de, abstente de, abstenerse de, cero, en ningún caso, bajo ninguna circunstancia, de ningún modo,
    de ninguna manera, bajo ningún concepto, en absoluto, carece de, carecen de, olvídate de, fuera del alcance de,
    lejos de, en lugar de, en vez de, rara vez
  nothing: nada
  contrast: pero, aunque, sin embargo, no obstante, eso sí, dicho esto, aun así, mientras tanto, lo que sí, ahora bien, si bien
  joint: >-
    sino, mientras que, mientras, en cambio, así que, por lo que, porque, ya que, pues, puesto que, luego, entonces, además,
    de lo contrario, por eso, por tanto, frente a, dado que, de modo que, por lo tanto, por el contrario, asimismo, así como,
    lo cual, a diferencia de
  link: y, e, con
  alternative: o, u
  preposition: >-
    para, por, en, desde, sobre, tras, durante, entre, mediante, dentro de, hasta, hacia, según, al, debido a, contra,
    a través de, acerca de, respecto a, fuera de
  condition: >-
    si, en caso de, en caso de que, en el caso de, siempre que, siempre y cuando, 
    con tal de que, a condición de que, con la condición de que, solo si
  occasion: cuando, hasta que, una vez, en cuanto, tan pronto como, cada vez que
  exception: a menos que, salvo, a no ser por, con la sola excepción de, con la sola excepción del, con la única excepción de, salvo que, salvo si, excepto, a no ser que, a excepción de, con excepción de
  doubt: para evitar, para prevenir, para que no, por si
  concession: incluso si, aun si, aun cuando, no importa, ni siquiera, independientemente, sin importar
  example: por ejemplo, ejemplo, supongamos, supón, suponiendo que, imagina, imaginemos, digamos, pongamos
  subject: se, te, le, lo, les, nos, tú, usted, yo, me, os, nosotros, ustedes, vos, esto, eso
  verb: es, son, está, están, hay, tiene, tienes, tienen, tenemos, será, serán, tendrás, tendrá, ha, has, han
  supposing: sería, serían, pagarías, pagaría, recibirías, recibiría, tendrías, tendría, quedaría, saldría
  manners: >-
    lo siento, siento, sentimos, lamento, lamentamos, disculpa, disculpe, disculpas, perdón, gracias, me alegra, me alegro,
    encantado, encantada, con gusto, placer, enhorabuena, felicidades, hola, buenos días, buenas tardes, buenas noches,
    estimado, estimada, saludo, saludos, suerte, cuídate, espero, esperamos, ojalá, disfruta, disfrute, entiendo, entendemos,
    comprendo, agradezco, agradecemos, sé que, algo más, otra duda, otra pregunta, alguna duda, cualquier duda,
    buena pregunta, estoy aquí, aquí estoy, a tu disposición, a su disposición, a sus órdenes, quedo atento, quedo atenta,
    no te preocupes, no se preocupe, no dudes en, no dude en, no hay problema, sin problema, no pasa nada, tranquilo,
    tranquila, preocupación, molestia, molestias, frustrante, ánimo, genial, estupendo, dime, dígame, vaya, qué pena,
    qué bien, atentamente, cordialmente, no estás solo, no estás sola, que tengas, que tenga
  filler: >-
    ti, ello, tuyo, suyo, contigo, quien, cual, cuánto, soy, eres, somos, ser, sea, sean, era, fue, sido, estás, estoy,
    estamos, estar, esté, estará, he, hemos, haya, haber, habrá, tengo, tener, tenga, tengas, ten, hace, hacen, hacer,
    hacerlo, haz, haga, hecho, va, van, vas, vamos, ir, ve, da, dan, dar, damos, queda, quedan, quiere, quieres, quieras,
    desea, deseas, prefieres, prefiere, saber, ver, decir, realiza, realizar, cuenta con, encuentra, encontrarás, trata, pasa,
    claro, por supuesto, desde luego, por favor, mucho, mucha, poco, tan, tanto, bastante, algo, alguien, mismo, misma,
    propio, ambos, aún, todavía, así, bien, bueno, buena, buen, mejor, perfecto, fácil, sencillo, simplemente, basta,
    realmente, totalmente, completamente, exactamente, aproximadamente, casi, normalmente, generalmente, suele, suelen,
    actualmente, ahora, hoy, finalmente, por último, momento, vez, veces, cosa, cosas, forma, manera, modo, caso, tipo, paso,
    pasos, opción, opciones, detalle, detalles, información, pregunta, duda, dudas, ayuda, ayudar, ayudarte, ayudarle,
    importante, nota, ojo, recuerda, recuerde, ten en cuenta, tenga en cuenta, no olvides, no olvide, asegúrate, asegúrese,
    no solo, lamentablemente, desafortunadamente, por desgracia, me temo, depende, resumen, cliente, clientes,
    correspondiente, siguiente, siguientes, vale, informamos, informo, indico, incluso, sin más, sin falta, sin prisa, sí que

agreeing: claro que sí, así es, por supuesto que sí, efectivamente, en efecto, sí
disagreeing: no, lamentablemente no, por desgracia no, desafortunadamente no, me temo que no, para nada

# In Spanish two negatives make one: "no cuesta nada".
negatives_agree: true
opposite_prefixes: in, im, i, des

bounds:
  before_value:
    at most: >-
      hasta, como máximo, máximo, máximo de, máxima de, no más de, menos de, menor de, menores de, menor a, menores a,
      inferior a, inferiores a, por debajo de, dentro de, tope de, a más tardar, no superior a, no mayor de, no supere,
      no superen, no exceda, no exceda de, sin superar, como mucho, a lo sumo, límite de, en un plazo de, ≤, <
    at least: >-
      al menos, por lo menos, como mínimo, mínimo, mínimo de, mínima de, no menos de, más de, mayor de, mayores de, mayor a,
      mayores a, superior a, superiores a, por encima de, a partir de, no inferior a, supera, superan, supere, exceda, ≥, >
    before: antes de, antes del
    after: después de, después del
  after_value:
    at most: o menos, o inferior, como máximo, máximo, como mucho
    at least: o más, o superior, o mayor, o mayores, como mínimo, mínimo, en adelante, +
    before: antes, de antelación, de anticipación, de anticipo, previos, previas, anteriores
    after: después, más tarde, siguientes, posteriores

provisos: solo, solamente, únicamente, exclusivamente, siempre que, siempre y cuando, a condición de, con tal de, salvo que, a menos que

lacking: sin, en lugar de, en vez de
rarities: rara vez, raramente, casi nunca, no suele, no solemos

determiners: el, la, los, las, un, una, tu, tus, su, sus

speakers: nosotros, nuestro, nuestra, nuestros, nuestras, te, le
musings: yo, me, dime, puedo, sería, serían
insisting: también, incluso, tampoco, aun así, igualmente
loopholes: de todos modos, de todas formas, en la práctica, a veces, normalmente, esta vez

undertakings: además, también, automáticamente, te, le, nos encargamos, vamos a

directions: de, desde, a, hasta
scales: sobre, /
rates: por, por cada, /

references: §, sección, apartado, página, paso, parte, capítulo, cláusula, artículo, párrafo, fuente, opción, punto, anexo
own_parts: palabras, frases, párrafos, pasos, cosas, formas, maneras, opciones, consejos, razones, motivos, alternativas

today: hoy, a fecha de, actualmente, ahora
serial_numbers: referencia, caso, ticket, folio, confirmación, seguimiento, solicitud, pedido, reserva, localizador, incidencia

aside: Por cierto, mi vecino acaba de pintar su valla.
