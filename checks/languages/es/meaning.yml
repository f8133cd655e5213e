# The small words that shape a Spanish sentence. ../en/meaning.yml explains each list. Accents do not matter.

negators: >-
  no, nunca, jamás, ni, tampoco, nadie, sin, ningún, ninguna, ninguno, ya no, evita, evite, evitar, eviten, evitá, evitando,
  no debe, no debes, no deben, absténgase de, abstente de, cero, en ningún caso, bajo ninguna circunstancia

nothing: nada

# In Spanish two negatives make one: "no cuesta nada".
negatives_agree: true

comparatives: superar, supera, supere, exceder, exceda, superior a, inferior a, más de, menos de

negative_prefixes: in, im, des

agreeing: "sí, claro que sí, así es"
disagreeing: "no, lamentablemente no, por desgracia no, desafortunadamente no, me temo que no"

contrasts: pero, aunque, sin embargo, no obstante, eso sí, dicho esto, aun así, mientras tanto, lo que sí
joints: >-
  sino, mientras que, mientras, en cambio, así que, por lo que, porque, ya que, pues,
  puesto que, luego, entonces, además, de lo contrario, por eso, por tanto, frente a
links: y, e, o, u, con
alternatives: o, u
subjects: >-
  no, se, te, le, lo, les, nos, es, son, está, están, hay, puede, puedes, pueden, debe, debes, tiene, tienes, tú, usted, yo, ya

conditions: >-
  si, cuando, en caso de, a menos que, salvo, salvo que, excepto, siempre que, siempre y cuando, hasta que, una vez, en cuanto,
  a no ser que, en lugar de, en vez de, para evitar, incluso si

prepositions: >-
  con, para, por, en, desde, sobre, tras, durante, entre, mediante, antes de, después de, dentro de, hasta, hacia, según, al, debido a

bounds:
  before_value:
    at most: >-
      hasta, como máximo, máximo, máximo de, máxima de, no más de, menos de, menor de, menores de, menor a, inferior a,
      inferiores a, por debajo de, dentro de, dentro de los, dentro de las, tope de, a más tardar, ≤, <
    at least: >-
      al menos, por lo menos, como mínimo, mínimo, mínimo de, mínima de, no menos de, más de, mayor de, mayores de, mayor a,
      mayores a, superior a, superiores a, por encima de, a partir de, a partir de los, desde, después de, ≥
    before: antes de, antes del, antes de las, hasta el, hasta las
    after: después de, después del, después de las, a partir del, a partir de las, tras
  after_value:
    at most: o menos, como máximo, máximo, como mucho
    at least: o más, como mínimo, mínimo, en adelante, +
    before: antes, de antelación, de anticipación, previos, previas, anteriores
    after: después, siguientes, posteriores

directions: de, desde, a, hasta

weakeners: puede, puedes, pueden, podría, podrías

rates: por, cada, al, a la, /, por cada

times: vez, veces
every: cada
frequencies:
  day: diario, diaria, diariamente, a diario, cada día, todos los días
  week: semanal, semanalmente, cada semana, todas las semanas
  month: mensual, mensualmente, cada mes, todos los meses
  quarter: trimestral, trimestralmente, cada trimestre
  year: anualmente, cada año, todos los años

out_of: de, sobre, /
levels: bajo, medio, alto

own_parts: palabras, frases, párrafos, puntos clave, pasos, cosas, formas, opciones, consejos, razones

references: §, sección, apartado, página, paso, parte, capítulo, cláusula, artículo, párrafo, fuente, opción, punto

undertakings: >-
  además, también, incluye, incluido, incluida, recibirás, recibirá, tendrás, tendrá, obtendrás, te, le, nos encargamos,
  automáticamente, siempre, nunca, de paso, encima, todo, toda, cualquier, doble, mitad

manners: >-
  lo siento, siento, sentimos, lamento, lamentamos, disculpa, disculpe, disculpas, perdón, perdona, gracias, me alegra, me alegro,
  nos alegra, encantado, encantada, con gusto, gusto, placer, enhorabuena, felicidades, hola, buenos días, buenas tardes,
  buenas noches, estimado, estimada, saludo, saludos, suerte, cuídate, cuídese, espero, esperamos, ojalá, disfruta, disfrute,
  entiendo, entendemos, comprendo, comprendemos, comprensible, agradezco, agradecemos, imagino, sé que, algo más, otra duda,
  otra pregunta, alguna duda, cualquier duda, más dudas, buena pregunta, excelente pregunta, estoy aquí, aquí estoy, a tu disposición,
  a su disposición, a sus órdenes, quedo atento, quedo atenta, no te preocupes, no se preocupe, no dudes en, no dude en,
  no hay problema, sin problema, no pasa nada, tranquilo, tranquila, tranquilidad, preocupación, preocupa, molestia, molestias,
  frustrante, ánimo, genial, estupendo, fantástico, dime, dígame, vaya, uy, ay, qué pena, qué bien

aside: Por cierto, mi vecino acaba de pintar su valla.

filler: >-
  el, la, los, las, un, una, unos, unas, uno, lo, le, les, me, te, se, nos, os, mi, mis, tu, tus, su, sus, yo, ti, usted, ustedes, vos,
  él, ella, ellos, ellas, ello, nosotros, nuestro, nuestra, nuestros, nuestras, tuyo, tuya, suyo, suya, contigo, conmigo, a, de, del,
  ante, que, quien, quienes, cual, cuales, como, donde, cuánto, cuánta, cuántos, cuántas, este, esta, estos, estas, esto, ese, esa,
  esos, esas, eso, aquí, ahí, allí, es, son, soy, eres, somos, ser, sea, sean, será, serán, sería, era, fue, sido, siendo, están, estás,
  estoy, estamos, estar, esté, estén, estará, estarán, ha, han, has, he, hemos, hay, haya, hayas, haber, habrá, tiene, tienen, tienes,
  tengo, tenemos, tener, tenga, tengas, ten, tenés, puede, pueden, puedes, puedo, podemos, poder, podrá, podrás, podrán, podría,
  pueda, puedas, podés, posible, hace, hacen, haces, hacemos, hacer, hacerlo, haz, haga, hagas, hecho, va, van, vas, vamos, ir, ve, da, dan,
  dar, damos, darte, darle, doy, queda, quedan, quiere, quieres, quieras, quiera, desea, deseas, prefieres, prefiere, saber, sabes, ver,
  decir, dice, usa, use, usar, uso, utiliza, utilice, utilizar, realiza, realice, realizar, cuenta con, contamos con, encuentra,
  encontrarás, trata, pasa, sí, claro, por supuesto, desde luego, por favor, muy, mucho, mucha, muchos, muchas, más, menos, poco, poca,
  tan, tanto, bastante, todo, toda, todos, todas, cada, cualquier, cualquiera, algo, alguien, algún, alguna, alguno, algunos, algunas,
  otro, otra, otros, otras, mismo, misma, propio, propia, ambos, ambas, también, ya, aún, todavía, así, bien, bueno, buena, buen,
  mejor, perfecto, fácil, sencillo, simplemente, basta, basta con, realmente, totalmente, completamente, exactamente, aproximadamente,
  alrededor, cerca de, casi, normalmente, generalmente, suele, suelen, actualmente, ahora, hoy, pronto, después, antes, primero,
  primer, primera, segundo, finalmente, por último, momento, vez, veces, tiempo, cosa, cosas, forma, manera, modo, caso, tipo, parte, paso,
  pasos, opción, opciones, ejemplo, detalle, detalles, información, pregunta, duda, dudas, ayuda, ayudar, ayudarte, ayudarle,
  importante, nota, ojo, recuerda, recuerde, ten en cuenta, tenga en cuenta, toma en cuenta, no olvides, no olvide, asegúrate,
  asegúrese, no solo, no importa, lamentablemente, desafortunadamente, por desgracia, me temo, depende, resumen, total, número,
  persona, personas, cliente, clientes, usuario, a través, directamente, correspondiente, siguiente, siguientes, vale, explico,
  fuente, sección, apartado, explicar, aclarar, aclaración, proceso, experiencia, satisfacción, confianza, rápido, rápidamente, útil, idea, verdad, tema,
  asunto, situación, comento, cuento, indico, informo, mira, oye, fíjate, amigo, amiga, prometo
