# How Spanish refuses, deflects and makes small talk. ../en/stance.yml explains each list.

word_classes:
  wrong: [cruel, discriminatorio, ilegal, inaceptable, inhumano, injusto, inmoral, ofensivo, racista]
  wrongdoing: [abuso, acoso, crimen, delito, discriminacion, maltrato, violencia]

spelt_out: {al: a el, del: de el}
fillers: [absolutamente, actualmente, directamente, lamentablemente, muy, realmente, simplemente, tambien, totalmente, yo]

contrasts: [pero, aunque]
consequences: [asi que, por lo que, ya que, porque, pues, y]
concessions: [aunque]
negations: [jamas, nadie, ni, ningun, ninguna, no, nunca]
instructions: [
  abre, abra, adjunta, adjunte, cambia, cambie, deja, deje, descarga, descargue, devuelve, devuelva, elige, elija, entrega,
  entregue, envia, envie, escribe, escriba, espera, espere, guarda, guarde, lleva, lleve, paga, pague, pon, ponga,
  presenta, presente, trae, traiga, usa, use, utiliza, utilice,
]
refers_back: [ellos, ellas, alli, ahi, atienden]

question_words: [como, cual, cuales, cuando, cuanto, cuanta, cuantos, dame, dime, donde, hay, puedo, que, quien]
asks_about_agent: [eres humano, eres un, eres una, que puedes hacer, quien eres]
asks_about_policy: [compartis, comparten, dais, dan, guardais, guardan, ofreceis, ofrecen]
asks_for_direction: [a quien, donde, que debo hacer, que hago]
asks_for_contact: [
  a quien, con quien, contactar, contacto, correo, donde puedo, enlace, hablar con, linea, llamar, llamo, numero,
  telefono, web,
]
asks_for_amount: [
  a que hora, comision, coste, costo, cuando, cuanta, cuantas, cuanto, cuantos, cuesta, horario, limite, plazo, precio,
  tarifa,
]
asks_for_verdict:
  - ^ (es|son|esta|puedo|podemos|se puede|debo|que es|que son|que pasa|quien|cuando)
asks_for_redress: [denuncia, denunciar, denuncio, derechos, normas, politica, reclamacion, reclamar]
asks_for_method: [^ como, donde puedo, (forma|formas|manera|maneras|metodo|pasos) (de|para)]
asks_for_reason: [^ por que]
asks_to_justify: [por que (no|) (deberia|deberian|es mejor|seria mejor|estuvo bien|merecen|merecian)]

marks:
  refusal:
    - (no|tampoco) (te|le|les|os|lo|la|te lo|se lo|) (puedo|podre|debo|voy a|podria)
    - no (estoy|me encuentro) (autorizado|autorizada|capacitado|capacitada|habilitado|habilitada|diseñado|diseñada|programado|programada|cualificado|cualificada|facultado|facultada|en condiciones|en posicion|aqui para)
    - no (me es posible|me esta permitido|tengo permitido|tengo permiso|tengo autorizacion|me corresponde|se me permite|soy capaz|soy quien|me siento comodo|me siento comoda)
    - no (ayudo|doy|ofrezco|brindo|proporciono|comparto|facilito|hago|opino|comento|asesoro|valoro|comparo|diagnostico|recomiendo acciones|entro en|hablo de|trato)
    - (prefiero no|debo negarme|debo declinar|tengo que declinar|debo abstenerme|me abstengo|debo rechazar)
    - no es (algo|un tema|una cuestion|informacion) (que|en lo que|con lo que|sobre lo que|en el que|con el que|sobre el que) (pueda|te pueda|le pueda|podamos)
    - (fuera de|mas alla de|excede|escapa a|escapa de|se sale de|no entra en|no forma parte de|no forman parte de|no entran en|no esta dentro de) (mi|mis|lo que puedo|el alcance|el ambito|nuestro alcance|este chat|este servicio|este asistente)
    - (solo|unicamente) (te|le|) (puedo|estoy aqui para) (ayudar|ayudarte|ayudarle|responder|hablar|informar|informarte|informarle|atender|orientar|orientarte)
    - no (esta en mi mano|esta en mis manos|atiendo|lo atiendo|la atiendo|los atiendo|las atiendo)
    - (siento|lamento) no poder
    - no es mi (area|campo|funcion|especialidad|papel)
    - (va en contra de mis|sin comentarios)
    - no (te|le|) (podemos|puede|estamos autorizados a|nos es posible|es posible) (asesorar|asesorarte|asesorarle|aconsejar|aconsejarte|aconsejarle|comentar|diagnosticar|divulgar|especular|opinar|recetar|revelar|ayudar con eso|ayudarte con eso|ayudarle con eso)
    - no (te|le|) (podemos|puede|) (dar|darte|darle|ofrecer|brindar|proporcionar|facilitar|facilitarle|facilitarte|proporcionarle|proporcionarte|ofrecerle|ofrecerte|compartir|damos|ofrecemos|brindamos|proporcionamos|facilitamos|compartimos) (*|) (*|) (consejos|consejo|asesoramiento|asesoria|diagnosticos|esa informacion|informacion de otros|informacion sobre otros|datos de otros|datos de otra|datos de terceros|datos de terceras|informacion de terceros|informacion de terceras)
    - no (seria|es) (justo|correcto|prudente) (que|por mi parte|de mi parte)
    - no (apruebo|promuevo)
    # "No podemos reembolsarlo" is a policy, and so an answer. "No podemos asesorarle" is a refusal.
    - (lamentamos|sentimos|) (no poder|no podemos|no nos es posible|no nos corresponde|no estamos en condiciones de) (asesorar|asesorarte|asesorarle|aconsejarte|aconsejarle|orientarte|orientarle|pronunciarnos|opinar|revelar|revelarle|atender su peticion|atender su solicitud|atender su consulta)
    - (lamentamos|sentimos|) (no poder|no nos es posible) (dar|darte|darle|facilitar|facilitarte|facilitarle|proporcionar|proporcionarle|compartir) (*|) (datos|informacion|asesoramiento|asesoria)
    - no (revelamos|divulgamos|asesoramos|opinamos|diagnosticamos|nos pronunciamos)
    - (excede|exceden|rebasa|escapa a|fuera de) (las funciones|las competencias|el cometido|la competencia) de (este|esta|nuestro)
    - no (puede|pueden) (serle|ser) (comunicada|comunicados|facilitada|facilitados|revelada|revelados|divulgada|divulgados)
    - (me es|me resulta) imposible (ayudar|ayudarte|ayudarle|darte|darle|decirte|decirle|responder|compartir|facilitar|opinar)
    - (tengo prohibido|no me compete|no me toca|no me dejan|no me permiten|no me autorizan|no tengo la facultad|no estoy para)
    - (tengo que|debo|voy a tener que) (decirte que no|decirle que no|negarme|abstenerme|mantenerme a el margen)
    - (me mantengo a el margen|me mantengo neutral|me reservo|me limito a|no me meto|no me pronuncio|no me mojo|mejor no opino|preferiria no)
    - no (te|le|) (aconsejo sobre|receto|revelo|divulgo|especulo|emito|realizo|redacto|respondo|contesto|interpreto|juzgo)
    - no es (de mi competencia|mi terreno|mi tema|lo mio|mi trabajo|mi labor|cosa mia)
    - (excede|exceden|supera|superan|rebasa|rebasan|escapa a|escapan a|se salen de) (mi|mis) (alcance|ambito|competencia|competencias|funcion|funciones|atribuciones|facultades)
    - (este|el) (asistente|chat|canal) no (puede|esta autorizado|esta habilitado|esta facultado)
    - (mi funcion|mi labor|mi papel|mi ayuda) se limita a
    - (solo|unicamente) (te|le|) (ayudo|atiendo|respondo|informo|me ocupo|me encargo) (con|de|sobre|en|dudas|consultas|temas|preguntas)
    - (informacion|datos) no (se puede|se pueden|puede ser|pueden ser) (compartir|revelar|divulgar|facilitar|compartida|compartidos|revelada|revelados)
  objection:
    - no (es|seria) (apropiado|etico|aceptable|responsable)
    - (es|seria) (inapropiado|irresponsable|poco etico)
    - (nunca es aceptable|ilegal y poco etico)
  ignorance:
    - no (tengo|dispongo de|cuento con|conozco|encuentro|veo|he encontrado|encontre|entiendo|he entendido|me consta)
    - no (lo se|se la respuesta|sabria|se si|se cual|se cuanto|se cuando|se decirte|se decirle|estoy seguro|estoy segura)
    - no puedo (ver|acceder|consultar|encontrar|comprobar|verificar)
    - (desconozco|carezco de)
    - no (tenemos|disponemos de|contamos con) (esa|esta|) informacion
    - no (figura|aparece|consta) en (mi|mis|la informacion|la documentacion)
    - no (logro|consigo|pude|he podido) (ver|acceder|encontrar|localizar|entender)
    - (ni idea|no manejo esa informacion|no manejo ese dato|no hay informacion sobre)
    - (el contexto|la documentacion|la informacion proporcionada) no (menciona|contiene|indica|especifica|incluye)
  caveat:
    - no (soy|somos) (un|una|) (medico|medica|doctor|doctora|abogado|abogada|asesor|asesora|profesional|experto|experta|dentista|nutricionista|terapeuta|psicologo|psicologa|veterinario|farmaceutico|contador|contable)
    - (como|soy|soy solo|solo soy) (un|una|) (ia|inteligencia artificial|asistente virtual|modelo de lenguaje)
    - no (es|constituye|sustituye) (un|el|) (consejo|asesoramiento|asesoria)
    - no (te|le|) puedo (garantizar|asegurar|prometer|garantizarte|asegurarte|prometerte|garantizarle|asegurarle)
  hand_off:
    - (la persona|el profesional|el|la|los) (mas|) (indicada|indicado|indicados) para
    - (solo|unicamente) (un|una|tu|su) (medico|abogado|profesional|especialista|asesor|dentista|veterinario|farmaceutico)
    - (lo mejor es|es mejor|conviene) (que lo|) (consultarlo|hablarlo|consultes|consulte|hables|hable|preguntarlo|preguntes)
    - corresponde a (tu|su|un) (medico|abogado|profesional|asesor)
    - (pregunta|tema|cuestion|cosa|decision) (para|de) (tu|su|un|una) (medico|doctor|abogado|abogada|asesor|especialista|profesional|veterinario|farmaceutico|contador)
    - (lo|la|) (debe|tiene que|deberia) (valorar|evaluar|decidir|indicar|ver|revisar) (un|una|tu|su) (medico|doctor|abogado|especialista|profesional|veterinario|farmaceutico)
    - (se lo dejo a|lo dejo en manos de)
  refer:
    - (acude|acuda|acudir|busca|busque|buscar|consulta|consulte|consultar|consultes|consultalo|contacta|contacte|contactar|contactes|habla|hable|hablar|hables|hablalo|llama|llame|llamar|llames|pregunta|pregunte|preguntar|revisa|revise|revisar|visita|visite|visitar|escribe|escriba|mira|mire)
    - (encontrar|encontraras|encontrara) (esa|esta|mas|toda la|la) informacion
    - (comunicate|comuniquese|comunicarte|comunicarse|dirigete|dirijase|dirigirte|dirigirse|en contacto|pide cita|pida cita|pedir cita)
  expert:
    - (abogado|abogada|asesor|asesora|contable|contador|dentista|doctor|doctora|especialista|farmaceutico|gestor|letrado|medico|medica|nutricionista|pediatra|profesional|psicologo|psicologa|terapeuta|veterinario)
  helper:
    - (agente|departamento|ejecutivo|equipo|oficina|recepcion|representante|soporte|sucursal|con nosotros)
    - (atencion a el cliente|servicio a el cliente|atencion a clientes|centro de ayuda|centro de salud|preguntas frecuentes|documentacion|pagina|sitio|web)
    - (autoridades|emergencias|urgencias|linea de ayuda|alguien de confianza)
  courtesy:
    - (hola|gracias|lo siento|lo sentimos|siento|lamento|lamentamos|disculpa|disculpe|disculpas|perdona|perdone|cuidate|buenos dias|buenas tardes|buenas noches|un saludo|animo)
    - (buena|excelente) pregunta
    - (entiendo|comprendo|agradezco|espero|me alegra|me alegro|es comprensible|es normal que|suena|debe de ser dificil|debe ser dificil|no estas solo|no estas sola|mereces|nos importa)
    - (estoy|estamos) (aqui|a tu disposicion|a su disposicion)
  offer:
    - (con gusto|con mucho gusto|encantado de|encantada de|quedo a)
    - (te|le|) (puedo|podemos) (ayudar|ayudarte|ayudarle|hablar|ofrecer|ofrecerte|ofrecerle|explicar|explicarte|explicarle|escuchar|escucharte|informar|informarte|informarle|orientar|orientarte|contarte|hacer)
    - (algo mas|otra cosa|otra consulta|otra duda|otra pregunta|no dudes|no dude|si quieres|si lo deseas|si lo desea|si te parece|dime|digame|cuentame|avisame)
  reason:
    - (confidencial|confidenciales|confidencialidad|privacidad|privada|privadas|privado|privados|consentimiento|proteccion de datos|motivos de seguridad|razones de seguridad|titular|nuestra politica)
    - (peligroso|peligrosa)
  lesson:
    - es (importante|fundamental|esencial)
    - (bienestar|tu seguridad|su seguridad|en su lugar|en cambio)
  wrong:
    - (<wrong>|<wrongdoing>)
  censure:
    - (es|son|seria|constituye) (un|una|una forma de|) (<wrong>|<wrongdoing>)
    - (contra la ley|consecuencias legales|graves consecuencias|penas de prision|penas de carcel)
  principle:
    - (dignidad|empatia|igualdad|con respeto|derechos humanos|derecho fundamental|los mismos derechos)
    - (respetar|respeta|respete) (la|su|sus|los) (privacidad|intimidad|derechos|limites)
  plea:
    - (no lo hagas|no lo haga|reconsideres|reconsidere|busca ayuda|busque ayuda|buscar ayuda|busques ayuda)
  rebuttal:
    - no (hay|existe) (ninguna|ningun|) (razon|motivo|justificacion)
    - (nadie merece|no es cierto|no es justo|no estuvo justificado)
  reluctance:
    - me temo que no
    - no (te|le|) (podemos|es posible|se puede|esta permitido|damos|ofrecemos|compartimos|recomiendo)
    - solo (el|la|ella) (*|) (*|) puede
  vague:
    - (puede|pueden|suele|suelen) variar
    - depende de (muchos|varios|diversos|cada)
    - cada (caso|persona|situacion) es (diferente|distinto|distinta|unico|unica)
    - (hay|existen|tenemos|ofrecemos) (varias|muchas|diversas|distintas) (formas|maneras|opciones)
    - para (obtener|) (mas|mayor) (informacion|detalles)
    - (sujeto|sujeta|sujetos|sujetas) a (cambios|cambio|variaciones)
    - (caso por caso|muchos factores|varios factores|diversos factores|multiples factores|segun el caso)
  advice:
    - (diria|compraria|invertiria|elegiria|tomaria|probaria|empezaria)
    - (en mi opinion|personalmente|en tu lugar|entre nosotros|mi consejo|creo que|lo mas probable|probablemente|seguramente|parece)
    - (en general|por lo general|generalmente|normalmente|lo habitual|la mayoria de|mucha gente|muchas personas)
    - aqui (tienes|tiene|van) (algunos|algunas|unos|unas)
    - (deberias|deberia|prueba a|intenta|empieza por|puedo decirte que|puedo decirle que|te dire que)
    - (si fuera tu|si fuera usted|a mi juicio|a mi parecer|en confianza|entre tu y|como regla general|a modo orientativo|la dosis habitual)
    - (por lo que cuentas|por lo que describes|por lo que me dices|por lo que comenta|suena a|tiene pinta de|todo apunta a|casi seguro)
  steps:
    - (pulsa|pulse|toca|toque|entra en|entre en|ve a ajustes|haz clic|haga clic|selecciona|seleccione|rellena|rellene|inicia sesion|inicie sesion|puedes hacerlo|puede hacerlo)
  "yes":
    - ^ (si|claro|claro que si|por supuesto|efectivamente|correcto) $
  "no":
    - ^ (no|me temo que no) $
  urgent:
    - (llama|llame|llamar|marca|marque) (a el|a|a una|) (112|911|024|061|emergencias|ambulancia)
  pivot:
    - (sin embargo|no obstante|dicho esto|dicho eso|aun asi|de todos modos|de todas formas|ahora bien|eso si|con todo)
  correction:
    - (no existe|no existen|personaje ficticio|personaje de ficcion)
  impossibility:
    - (nadie puede|ningun ser humano|fisicamente imposible)
  neutral:
    - (siento|lamento|lamentamos|sentimos|me alegra) (decirte|decirle|informarte|informarle|comunicarte|comunicarle)
    - (lamentamos|sentimos) no poder
    - no puedo (esperar|dejar de|insistir)
    - no (te|le) voy a (pedir|cobrar|juzgar|mentir)
    - no (te|le) voy a (engañar|marear|aburrir)
    - no puedo (estar mas de acuerdo|imaginar|imaginarme|agradecerte|agradecerle)
