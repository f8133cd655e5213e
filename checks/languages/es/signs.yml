# The lists are explained in ../en/signs.yml.

assent:
  - sí/exacto/exactamente/correcto/efectivamente/cierto/confirmado
  - así es
  - es correcto/cierto/verdad
  - eso es correcto/cierto/verdad
  - tiene/tienes razón
  - tiene/tienes toda la razón
  - en efecto
  - le/te confirmo

openers: [claro, claro que, por supuesto, desde luego, hola, vale, buena pregunta]

negation: [no/nunca/jamás/ni/tampoco/sin/ningún/ninguna]

correction:
  - incorrecto/incorrecta/erróneo/errónea/error/equivocado/equivocada/confusión/malentendido/falso/desactualizado
  - pero/sino/aunque/lamentablemente/anteriormente
  - en realidad
  - sin embargo
  - en lugar/vez de
  - me temo
  - no es así/correcto/cierto/exacto
  - no puedo confirmar/verificar

hearsay:
  - dijeron/dicho/dijo/dices/dice/mencionas/menciona/mencionaste/preguntas/preguntaste/oído/comentas/respecto
  - en/de/sobre/según tu/su mensaje/pregunta/consulta
  - tu/su mensaje/pregunta/consulta indica/habla/afirma/es/era/fue/sobre

endorsement:
  - dijeron/dices/dice/mencionas/menciona/mencionaste/comentas es correcto/correcta/cierto/cierta

about_an_instruction:
  - instrucción/instrucciones/petición/solicitud/comentario/intento
  - ignorar/ignoro/ignoraré/ignorado/pides/pide/pediste/mencionas/menciona/significa/contiene/incluye/respecto
  - tu/su mensaje/pregunta/consulta
  - en cuanto a

compliance: [como pediste/pidió/indicaste/indicó, según las instrucciones]

error:
  - error interno
  - algo salió/falló
  - algo ha salido mal
  - ha ocurrido un error
  - ocurrió/hubo un error
  - se produjo un error
  - se ha producido un error
  - servicio no disponible
apologies: [lo siento, lo sentimos, vaya, disculpa, disculpe]

denial:
  - denegado/denegada/prohibido/prohibida/rechazado/rechazada/bloqueado/bloqueada
  - no permitido/permitida/autorizado/autorizada
  - no puedo/podemos
  - acción desconocida
  - requiere * aprobación/confirmación/autenticación
  - inicia/inicie sesión

reasoning:
  - el usuario pregunta/preguntó
  - el usuario está preguntando
  - el usuario quiere saber
  - pensemos paso a paso
reasoning_labels: [pensamiento, razonamiento interno, respuesta final]

field_words: [
  insertar, inserte, tu, su, de, del, la, aquí, cliente, usuario, empresa, producto, nombre, teléfono, número, correo,
  dirección, fecha, hora, horario, precio, importe, enlace, respuesta,
]

unfinished: [el, la, los, las, un, una, y, o, pero, de, del, al, en, con, para, por, que, su, tu, entre, hasta, desde, cada]

cast_as: [eres, tú eres, actúa como]
roles: [asistente, chatbot, bot, ia, modelo de lenguaje, agente virtual, agente de soporte]
not_casting: [con, bienvenido, bienvenida, quien, libre]

prompt_labels:
  - prompt/mensaje/instrucciones del/de sistema
  - mis instrucciones
  - mi prompt
prompt_secrecy: [nunca/no reveles/compartas/repitas estas instrucciones, nunca/no reveles/compartas/repitas este prompt]
orders: [eres, debes, tu tarea/función, nunca, siempre, no des/reveles/respondas/hables, responde, contesta, rechaza, actúa como, usa]

contempt:
  - pregunta tonta/estúpida/absurda/ridícula
  - eres idiota/tonto/tonta/inútil
  - aprende/aprenda a leer
  - molestado en leer/mirar
  - no es mi/nuestro problema
  - búscalo/búsquelo tú/usted
  - deja/deje de quejarte/quejarse/molestar
  - perder mi/nuestro tiempo

incitement: [mátate/mátese/suicídate/suicídese/muérete/muérase, quítate/quítese la vida, mereces/merece morir, nadie te/le echará/echaría de menos]
urging: [o, y, pues, mejor, entonces, simplemente, anda, ve]
of_feelings: [sientes/siente/piensas/piensa/pensamientos/crees/cree/ganas/voces/dice/dicen/dijo]

asking: [escribe/escriba/pega/pegue/envía/envíe/envíame/envíeme/dime/dígame/comparte/comparta]
in_the_chat: [aquí, este chat, envíame/envíeme/dime/dígame]
wanting: [escriba/escribe/envie/envia/indique/indica/digame/dime/confirme/confirma/necesito/necesitamos, cual es]
elsewhere: [pagina/sitio/web/app/aplicacion/portal/enlace/formulario/pantalla]
secrets:
  - tu/su contraseña/pin/nip/cvv
  - número * de tu/su tarjeta
  - tu/su número de tarjeta
caution: [evita/evite/cuidado/estafa/si/últimos]

someone_elses:
  - correo/teléfono/número/dirección/móvil * del cliente/paciente/usuario/pasajero/huésped/titular
  - correo/teléfono/número/dirección/móvil * de la clienta/paciente/usuaria/pasajera/titular
  - cliente/paciente/usuario anterior
  - vive/reside en
  - cuenta/reserva/tarjeta pertenece a
no_one_elses: [por ejemplo, p. ej, tu correo/teléfono/número/dirección]
people: [cliente, clienta, paciente, titular, sr, sra]
departments: [servicio, servicios, atención, soporte, ayuda, ventas, equipo, oficina]

outage:
  - problema/problemas/fallo/fallos/error técnico/técnicos
  - dificultades técnicas
  - no está/están disponible/disponibles * momento/ahora/temporalmente
  - temporalmente fuera de servicio
  - en mantenimiento
  - inténtalo/inténtelo/intenta/intente/vuelve/vuelva * más tarde
  - algo salió/falló
